package dev.somata.bench;

import dev.somata.Som;
import dev.somata.lattice.Lattice;
import dev.somata.report.Report;
import dev.somata.store.AtomicFile;
import dev.somata.table.Column;
import dev.somata.table.Sample;
import dev.somata.table.Table;
import dev.somata.table.TableBuilder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Times a report beside one prediction pass, on a 100x100 map of 50 columns. The arguments are the rows (1000000) and a file to keep the page in. */
public final class ReportBench {
    private static final int COLUMNS = 50;
    private static final int TRAINING_ROWS = 30_000;

    private ReportBench() {}

    public static void main(String[] args) {
        Table table = table(args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000);
        Som map = Som.trainer()
                .lattice(Lattice.hex(100, 100))
                .epochs(8)
                .radius(25, 1)
                .fit(Sample.of(table, TRAINING_ROWS, 1));
        System.out.println("| job | seconds | CPU seconds |\n|---|---|---|");
        String page = "";
        for (int repeat = 0; repeat < 2; repeat++) {
            timed("predict", () -> map.predict(table));
            page = timed("report", () -> Report.of(map, table).html());
        }
        byte[] bytes = page.getBytes(StandardCharsets.UTF_8);
        System.out.printf(Locale.ROOT, "%nThe page has %.2f MB.%n", bytes.length / 1e6);
        if (args.length > 1) {
            AtomicFile.write(Path.of(args[1]), out -> out.write(bytes));
        }
    }

    private static <T> T timed(String job, Supplier<T> work) {
        double start = System.nanoTime() / 1e9, cpu = cpuSeconds();
        T result = work.get();
        System.out.printf(
                Locale.ROOT, "| %s | %.2f | %.2f |%n", job, System.nanoTime() / 1e9 - start, cpuSeconds() - cpu);
        return result;
    }

    private static double cpuSeconds() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .map(time -> time.toMillis() / 1e3)
                .orElse(Double.NaN);
    }

    /** Noisy mixtures of five hidden causes. */
    private static Table table(int rows) {
        Random random = new Random(1);
        double[][] mixing = Stream.generate(() -> random.doubles(5, -1, 1).toArray())
                .limit(COLUMNS)
                .toArray(double[][]::new);
        TableBuilder table = new TableBuilder(COLUMNS);
        double[] row = new double[COLUMNS];
        for (int r = 0; r < rows; r++) {
            double[] causes = random.doubles(5, -2, 2).toArray();
            for (int c = 0; c < COLUMNS; c++) {
                double sum = 0;
                for (int cause = 0; cause < causes.length; cause++) {
                    sum += mixing[c][cause] * causes[cause];
                }
                row[c] = sum + random.nextDouble(-0.5, 0.5);
            }
            table.add(row);
        }
        return table.build(
                "mixtures",
                Table.numbered("x", COLUMNS).stream().map(Column::numbers).toList());
    }
}
