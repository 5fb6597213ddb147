package dev.somata.bench;

import dev.somata.io.CsvWriter;
import dev.somata.io.Tables;
import dev.somata.table.Table;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;

/**
 * Reads numeric CSV files beside pandas, each in a fresh process with default settings. The argument is the size of the
 * large files in megabytes (1000). Python is found through {@code SOMATA_PYTHON}. Peak memory is read on Linux only.
 */
public final class CsvBench {
    private static final int COLUMNS = 20;
    private static final int REPEATS = 3;
    private static final String CHILD = "--read";

    private CsvBench() {}

    private record Run(double seconds, double peakBytes, double cells) {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 2 && args[0].equals(CHILD)) {
            read(Path.of(args[1]));
            return;
        }
        long bytes = 1_000_000 * (args.length == 0 ? 1000 : Long.parseLong(args[0]));
        System.out.println(
                "| file | reader | seconds | peak MB | peak over the numbers as doubles |\n|---|---|---|---|---|");
        compare("6 decimals", bytes, value -> Math.rint(value * 1e6) / 1e6);
        compare("17 digits", bytes, value -> value);
        compare("150 rows", 150 * COLUMNS * 5, value -> Math.rint(value * 100) / 100);
    }

    private static void read(Path file) throws IOException {
        long start = System.nanoTime();
        Table table = Tables.read(file);
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.println(seconds + " " + peakBytes() + " "
                + table.rows() * table.columns().size());
    }

    private static double peakBytes() throws IOException {
        Path status = Path.of("/proc/self/status");
        return (Files.exists(status) ? Files.readAllLines(status) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .mapToDouble(line -> 1024 * Double.parseDouble(line.replaceAll("\\D", "")))
                        .findAny()
                        .orElse(Double.NaN);
    }

    private static void compare(String name, long bytes, DoubleUnaryOperator rounding)
            throws IOException, InterruptedException {
        Path file = Files.createTempFile("somata-bench", ".csv");
        try {
            write(file, bytes, rounding);
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            report(
                    name,
                    "Somata",
                    java,
                    "-cp",
                    System.getProperty("java.class.path"),
                    CsvBench.class.getName(),
                    CHILD,
                    file.toString());
            String python = System.getenv("SOMATA_PYTHON");
            if (python != null) {
                report(name, "pandas", python, "bench/peers/pandas_csv.py", file.toString());
            }
        } finally {
            Files.delete(file);
        }
    }

    private static void write(Path file, long bytes, DoubleUnaryOperator rounding) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            CsvWriter writer = new CsvWriter(line, Table.numbered("x", COLUMNS));
            for (long written = 0; written < bytes; line.reset()) {
                random.doubles(COLUMNS, -10, 10).map(rounding).forEach(writer::number);
                writer.endRow();
                line.writeTo(out);
                written += line.size();
            }
        }
    }

    private static void report(String name, String reader, String... command) throws IOException, InterruptedException {
        List<Run> runs = new ArrayList<>();
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            runs.add(run(command));
        }
        runs.sort(Comparator.comparingDouble(Run::seconds));
        Run median = runs.get(REPEATS / 2);
        double peak = runs.stream().mapToDouble(Run::peakBytes).max().orElseThrow();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.3f | %.0f | %s |%n",
                name,
                reader,
                median.seconds,
                peak / 1e6,
                median.cells < 1e6 ? "" : String.format(Locale.ROOT, "%.2f", peak / (Double.BYTES * median.cells)));
    }

    private static Run run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command[0] + " failed");
        }
        double[] figures = Pattern.compile(" ")
                .splitAsStream(printed.strip())
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Run(figures[0], figures[1], figures[2]);
    }
}
