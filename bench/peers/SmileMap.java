import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import smile.vq.Neighborhood;
import smile.vq.SOM;

/**
 * Trains a map with Smile, which has the online rule and the Euclidean match only. map_job.py has the arguments and the
 * output. It is run from source, so that the build never needs Smile.
 */
record SmileMap(double[][] rows, double[][] start, int side, long seed) {
    private record Run(boolean parallel, double seconds, SOM map) {}

    public static void main(String[] arguments) throws IOException {
        int side = Integer.parseInt(arguments[2]);
        int columns = (int) (Files.size(Path.of(arguments[1])) / Double.BYTES / side / side);
        SmileMap job = new SmileMap(
                read(arguments[0], columns), read(arguments[1], columns), side, Long.parseLong(arguments[6]));
        // Smile shares each step among threads, which slows a small map. Trials pick the better way and warm the JIT.
        int trial = Math.max(200, 20_000_000 / (side * side * columns));
        boolean parallel = Stream.of(true, false, true, false)
                .map(way -> job.train(trial, way))
                .min(Comparator.comparingDouble(Run::seconds))
                .orElseThrow()
                .parallel();
        Run run = job.train(Integer.parseInt(arguments[5]) * job.rows.length, parallel);
        System.out.println(Arrays.stream(run.map.neurons())
                .flatMap(Arrays::stream)
                .flatMapToDouble(Arrays::stream)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" ", run.seconds + " ", "")));
    }

    private static double[][] read(String file, int columns) throws IOException {
        DoubleBuffer numbers = ByteBuffer.wrap(Files.readAllBytes(Path.of(file)))
                .order(ByteOrder.nativeOrder())
                .asDoubleBuffer();
        double[][] rows = new double[numbers.remaining() / columns][columns];
        Arrays.stream(rows).forEach(numbers::get);
        return rows;
    }

    /** A parallel stream stays in the pool that it was started from. */
    private Run train(int steps, boolean parallel) {
        try (ForkJoinPool pool = new ForkJoinPool(parallel ? Runtime.getRuntime().availableProcessors() : 1)) {
            long began = System.nanoTime();
            SOM map = pool.submit(() -> train(steps)).join();
            return new Run(parallel, (System.nanoTime() - began) / 1e9, map);
        }
    }

    private SOM train(int steps) {
        double[][][] lattice = new double[side][side][];
        for (int unit = 0; unit < start.length; unit++) {
            lattice[unit / side][unit % side] = start[unit].clone();
        }
        double radius = side / 2.0;
        SOM map = new SOM(
                lattice, step -> 0.1 - 0.09 * step / steps, Neighborhood.Gaussian(radius, steps / Math.log(radius)));
        Random random = new Random(seed);
        for (int step = 0; step < steps; step++) {
            if (step % rows.length == 0) {
                Collections.shuffle(Arrays.asList(rows), random);
            }
            map.update(rows[step % rows.length]);
        }
        return map;
    }
}
