package dev.somata.bench.speed;

import dev.somata.bench.harness.Command;
import dev.somata.bench.harness.Scratch;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.Comparison;
import dev.somata.bench.peer.Peer;
import dev.somata.bench.peer.Performance;
import dev.somata.io.CsvWriter;
import dev.somata.io.Tables;
import dev.somata.table.Table;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads numeric CSV files beside pandas, each in a fresh process with default settings; start-up and pandas's
 * import are not timed, but Somata's loading of classes is, and that is most of its time on a small file. The
 * argument is the size of the large files in megabytes (1000). Peak memory is read on Linux only.
 */
public final class CsvBench {
    private static final int COLUMNS = 20;

    private CsvBench() {}

    public static void main(String[] arguments) throws IOException {
        long bytes = 1_000_000 * (arguments.length == 0 ? 1000 : Long.parseLong(arguments[0]));
        Comparison table = new Comparison("Reading CSV, with the peak memory in times the numbers as doubles");
        compare(bytes / 1_000_000 + " MB, 6 decimals", write(bytes, value -> Math.rint(value * 1e6) / 1e6), table);
        compare(bytes / 1_000_000 + " MB, 17 digits", write(bytes, value -> value), table);
        compare("150 rows", write(150 * COLUMNS * 5, value -> Math.rint(value * 100) / 100), table);
    }

    private static Path write(long bytes, DoubleUnaryOperator rounding) throws IOException {
        Path file = Scratch.file("numbers.csv");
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
        return file;
    }

    private static void compare(String job, Path file, Comparison table) {
        Command ours = Command.java(Reader.class, System.getProperty("java.class.path"))
                .and(file);
        table.add(
                job,
                betterOfTwo(() -> Optional.of(ours.numbers())),
                Peer.PANDAS,
                betterOfTwo(() -> Peer.PANDAS.run(Timing.ONCE, file)));
    }

    private static Performance betterOfTwo(Supplier<Optional<double[]>> reader) {
        return Stream.generate(reader)
                .limit(2)
                .flatMap(Optional::stream)
                .map(printed -> new Performance(printed[0], memory(printed[1], printed[2])))
                .min(Comparator.comparingDouble(Performance::seconds))
                .orElse(Performance.ABSENT);
    }

    /** The ratio says nothing of a small file. */
    private static String memory(double peakBytes, double cells) {
        return Sheet.figure(peakBytes / 1e6, 3) + " MB"
                + (cells < 1e6 ? "" : ", " + Sheet.figure(peakBytes / (Double.BYTES * cells), 3) + " times");
    }

    /** Somata's twin of {@code pandas_csv.py}. */
    public static final class Reader {
        private Reader() {}

        public static void main(String[] arguments) throws IOException {
            Timing.Timed<Table> read = Timing.ONCE.of(() -> Tables.read(Path.of(arguments[0])));
            long cells = read.result().rows() * read.result().columns().size();
            System.out.println(read.seconds() + " " + peakBytes() + " " + cells);
        }

        private static double peakBytes() throws IOException {
            Path status = Path.of("/proc/self/status");
            List<String> lines = Files.exists(status) ? Files.readAllLines(status) : List.of();
            return lines.stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToDouble(line -> 1024 * Double.parseDouble(line.replaceAll("\\D", "")))
                    .findAny()
                    .orElse(Double.NaN);
        }
    }
}
