package dev.somata.bench;

import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.encoder.Scaling;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rows;
import dev.somata.map.Rule;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.zip.GZIPInputStream;

/**
 * Times map training through the public API, both the epochs alone, as NumPy is timed, and from {@code double[][]} to a diagnosed model. Run it from the
 * repository's root with any of {@code arm}, {@code blobs} and {@code fashion} (ten batch epochs beside NumPy),
 * {@code variants} (each kind of map beside the plain one), {@code online} (one epoch beside R's kohonen) and {@code memory}.
 */
public final class MapBench {
    private static final int EPOCHS = 10;
    private static final int ARM_ROWS = 232_462;

    /** Where Debian's {@code dataset-fashion-mnist} puts it. */
    private static final Path FASHION = Path.of("/usr/share/datasets/fashion-mnist/train-images-idx3-ubyte.gz");

    private MapBench() {}

    public static void main(String[] arguments) throws IOException {
        for (String job : arguments.length > 0
                ? List.of(arguments)
                : List.of("arm", "blobs", "fashion", "variants", "online", "memory")) {
            switch (job) {
                case "arm" -> besideNumPy("arm", arm(), 20);
                case "blobs" -> besideNumPy("40 blobs", blobs(480_000, 34, 40), 30);
                case "fashion" -> besideNumPy("Fashion-MNIST", fashion(), 20);
                case "variants" -> {
                    variants("arm", arm(), 20);
                    variants("40 blobs", blobs(100_000, 34, 40), 30);
                    variants("Fashion-MNIST", Arrays.copyOf(fashion(), 30_000), 20);
                }
                case "online" -> online(arm());
                case "memory" -> memory(blobs(480_000, 34, 40));
                default -> throw new IllegalArgumentException("unknown job " + job);
            }
        }
    }

    private static SomTrainer trainer(int side) {
        return Som.trainer()
                .lattice(Lattice.rect(side, side))
                .scaling(Scaling.NONE)
                .epochs(EPOCHS)
                .radius(side / 2.0, 1);
    }

    private static void besideNumPy(String name, double[][] rows, int side) throws IOException {
        long began = System.nanoTime();
        Som map = trainer(side).fit(rows);
        double first = (System.nanoTime() - began) / 1e9;
        double ours = Timing.bestSeconds(() -> trainer(side).fit(rows));
        Table table = Table.of(rows);
        Rows narrowed =
                Rows.of(rows.length, rows[0].length, index -> map.encoder().encode(table.block(index)), Workers.all());
        MapTraining training =
                MapTraining.defaults().grid(side, side).epochs(EPOCHS).radius(side / 2.0, 1);
        double epochs = Timing.bestSeconds(() -> training.train(narrowed, Workers.all(), Progress.SILENT));
        try (Peers peers = new Peers(rows)) {
            double[] numPy = peers.run("numpy_map.py", side, EPOCHS, side / 2.0, 1, 4);
            System.out.printf(
                    Locale.ROOT,
                    "%s %dx%d, %dx%d map: Somata %.3f s (error %.4g), NumPy %.3f s (error %.4g): %.2f times; "
                            + "with encoding, quality and health %.3f s (first call %.2f s): %.2f times%n",
                    name,
                    rows.length,
                    rows[0].length,
                    side,
                    side,
                    epochs,
                    map.quality().quantizationError(),
                    numPy[0],
                    numPy[1],
                    numPy[0] / epochs,
                    ours,
                    first,
                    numPy[0] / ours);
        }
    }

    private static void variants(String name, double[][] rows, int side) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] gappy = Arrays.stream(rows)
                .map(row -> Arrays.stream(row)
                        .map(x -> random.nextDouble() < 0.05 ? Double.NaN : x)
                        .toArray())
                .toArray(double[][]::new);
        Table weighted = Table.of(rows)
                .beside(Table.ofNumbers("weight", random.doubles(rows.length).toArray()));
        SomTrainer plain = trainer(side);
        Map<String, Runnable> fits = new LinkedHashMap<>();
        fits.put("hex", () -> plain.lattice(Lattice.hex(side, side)).fit(rows));
        fits.put(
                "torus",
                () -> plain.lattice(Lattice.rect(side, side).wrapped(Lattice.Wrap.TORUS))
                        .fit(rows));
        fits.put("cosine", () -> plain.match(Match.COSINE).fit(rows));
        fits.put("dot", () -> plain.match(Match.DOT).fit(rows));
        fits.put("weights", () -> plain.weight("weight").columnWeight("x1", 2).fit(weighted));
        fits.put("5% missing", () -> plain.fit(gappy));
        fits.put("manhattan", () -> plain.match(Match.MANHATTAN).fit(rows));
        double base = Timing.bestSeconds(() -> plain.fit(rows));
        System.out.printf(Locale.ROOT, "%s, plain %.3f s; times that:", name, base);
        fits.forEach(
                (variant, fit) -> System.out.printf(Locale.ROOT, "  %s %.2f", variant, Timing.bestSeconds(fit) / base));
        System.out.println();
    }

    private static void online(double[][] rows) throws IOException {
        double ours =
                Timing.bestSeconds(() -> trainer(20).rule(Rule.ONLINE).epochs(1).fit(rows));
        try (Peers peers = new Peers(rows)) {
            double kohonen = peers.run("kohonen_map.R", 20, 1, 1)[0];
            System.out.printf(
                    Locale.ROOT,
                    "arm, one online epoch: Somata %.3f s, R kohonen %.3f s: %.1f times%n",
                    ours,
                    kohonen,
                    kohonen / ours);
        }
    }

    /** The heap that training holds on to, beyond the caller's own rows. */
    private static void memory(double[][] rows) {
        long before = liveBytes();
        long[] peak = {0};
        trainer(30)
                .progress((stage, done, total) -> peak[0] = Math.max(peak[0], liveBytes() - before))
                .fit(rows);
        System.out.printf(
                Locale.ROOT,
                "40 blobs, 30x30 map: %.1f MB live during training; the rows as float32 are %.1f MB%n",
                (double) peak[0] / 1e6,
                (double) Float.BYTES * rows.length * rows[0].length / 1e6);
    }

    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    static double[][] arm() {
        return new Babbling(Arm.BARE, 1).take(ARM_ROWS).select(Arm.ANGLES).toRows();
    }

    /** As scikit-learn's {@code make_blobs}: centres uniform within 10 of zero, deviation 1, in a random order. */
    static double[][] blobs(int rows, int columns, int blobs) {
        Random random = new Random(1);
        double[][] centres = new double[blobs][], points = new double[rows][columns];
        Arrays.setAll(centres, blob -> random.doubles(columns, -10, 10).toArray());
        for (double[] point : points) {
            double[] centre = centres[random.nextInt(blobs)];
            Arrays.setAll(point, d -> centre[d] + random.nextGaussian());
        }
        return points;
    }

    static double[][] fashion() throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(FASHION))) {
            in.skipNBytes(16);
            double[][] images = new double[60_000][784];
            for (double[] image : images) {
                byte[] pixels = in.readNBytes(image.length);
                Arrays.setAll(image, d -> Byte.toUnsignedInt(pixels[d]) / 255.0);
            }
            return images;
        }
    }
}
