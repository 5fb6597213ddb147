package dev.somata.bench;

import dev.somata.table.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs {@code map}, {@code fit} and {@code predict} in a 512 MB heap on a CSV file of 20 columns, and on one of a tenth
 * of its rows. The smaller also runs in a heap that holds it, and the results are compared byte for byte. Run it from
 * the repository's root; the argument is the number of rows, 20 million by default, for which it needs 10 GB of disk.
 */
public final class StreamBench {
    private static final int INPUTS = 19;
    private static final List<String> RESULTS = List.of("map.som", "fit.som", "predict.csv");

    private StreamBench() {}

    private record Cost(double seconds, double cpuSeconds) {}

    public static void main(String[] args) throws IOException, InterruptedException {
        long rows = args.length > 0 ? Long.parseLong(args[0]) : 20_000_000;
        Path folder = Files.createTempDirectory("somata-stream");
        try {
            somata("512m", "doctor");
            Path data = write(folder.resolve("data.csv"), rows / 10);
            runAll(data, "4g", folder.resolve("held"));
            List<Cost> small = runAll(data, "512m", folder.resolve("streamed"));
            for (String result : RESULTS) {
                boolean same = Files.mismatch(
                                folder.resolve("held").resolve(result),
                                folder.resolve("streamed").resolve(result))
                        < 0;
                System.out.println(result + (same ? " is the same" : " DIFFERS") + " streamed and in memory");
            }
            List<Cost> large = runAll(write(data, rows), "512m", folder.resolve("large"));
            for (int i = 0; i < RESULTS.size(); i++) {
                System.out.printf(
                        Locale.ROOT,
                        "%s: ten times the rows takes %.1f times the time, and %.1f times the CPU time%n",
                        RESULTS.get(i),
                        large.get(i).seconds / small.get(i).seconds,
                        large.get(i).cpuSeconds / small.get(i).cpuSeconds);
            }
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Whole numbers, which are quick to write: inputs that follow two hidden causes, and a curved target. */
    private static Path write(Path file, long rows) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(String.join(",", Table.numbered("x", INPUTS)) + ",y\n");
            StringBuilder line = new StringBuilder();
            for (long row = 0; row < rows; row++) {
                double u = random.nextDouble(-1, 1), v = random.nextDouble(-1, 1);
                line.setLength(0);
                for (int c = 0; c < INPUTS; c++) {
                    line.append((int) (100 * (c * u + (INPUTS - c) * v + random.nextDouble(-2, 2))))
                            .append(',');
                }
                out.append(line.append((int) (1000 * (u * v + Math.sin(3 * u) + random.nextDouble(-0.2, 0.2))))
                        .append('\n'));
            }
        }
        return file;
    }

    private static List<Cost> runAll(Path data, String heap, Path folder) throws IOException, InterruptedException {
        Files.createDirectory(folder);
        List<String> out =
                RESULTS.stream().map(name -> folder.resolve(name).toString()).toList();
        String in = data.toString();
        System.out.println(Files.size(data) / 1_000_000 + " MB of CSV");
        return List.of(
                somata(heap, "map", in, "--grid", "15x15", "--epochs", "5", "--radius", "4:1", "-o", out.get(0)),
                somata(
                        heap,
                        "fit",
                        in,
                        "--target",
                        "y",
                        "--effort",
                        "quick",
                        "--grid",
                        "8x8",
                        "--readout",
                        "linear",
                        "--epochs",
                        "5",
                        "-o",
                        out.get(1)),
                somata(heap, "predict", out.get(1), in, "-o", out.get(2)));
    }

    private static Cost somata(String heap, String... args) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Stream.concat(Stream.of("./somata"), Stream.of(args)).toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("JAVA_OPTS", "-Xmx" + heap);
        long start = System.nanoTime();
        Process process = command.start();
        // A process that has ended no longer tells its CPU time.
        Duration cpu = Duration.ZERO;
        while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
            cpu = process.info().totalCpuDuration().orElse(cpu);
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException("somata " + args[0] + " failed in a heap of " + heap);
        }
        Cost cost = new Cost((System.nanoTime() - start) / 1e9, (double) cpu.toMillis() / 1000);
        System.out.printf(
                Locale.ROOT, "  %s in %s: %.1f s, %.1f s of CPU%n", args[0], heap, cost.seconds, cost.cpuSeconds);
        return cost;
    }
}
