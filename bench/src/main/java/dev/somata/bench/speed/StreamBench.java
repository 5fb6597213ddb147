package dev.somata.bench.speed;

import dev.somata.bench.harness.Command;
import dev.somata.bench.harness.Scratch;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.table.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Runs {@code map}, {@code fit} and {@code predict} in a 512 MB heap on a CSV file of 20 columns, and on one of a tenth
 * of its rows. The smaller also runs in a heap that holds it, and the results are compared byte for byte. The argument
 * is the number of rows, 20 million by default, for which it needs 10 GB of disk.
 */
public final class StreamBench {
    private static final int INPUTS = 19;
    private static final String SMALL_HEAP = "512m";
    private static final String LARGE_HEAP = "4g";

    private StreamBench() {}

    /** One command's time, and the file that it wrote. */
    private record Step(String command, double seconds, Path result) {}

    public static void main(String[] arguments) throws IOException {
        long rows = arguments.length > 0 ? Long.parseLong(arguments[0]) : 20_000_000;
        Path tenth = write(rows / 10);
        List<Step> held = runAll(tenth, LARGE_HEAP, "held");
        List<Step> small = runAll(tenth, SMALL_HEAP, "small");
        Path all = write(rows);
        List<Step> large = runAll(all, SMALL_HEAP, "large");
        Sheet sheet = new Sheet(
                        rows + " rows, " + Files.size(all) / 1_000_000 + " MB of CSV, in a heap of " + SMALL_HEAP)
                .columns(
                        "command",
                        "seconds",
                        "a tenth, s",
                        "times as long",
                        "a tenth in " + LARGE_HEAP + ", s",
                        "same bytes");
        for (int i = 0; i < large.size(); i++) {
            boolean same = Files.mismatch(held.get(i).result, small.get(i).result) < 0;
            double seconds = large.get(i).seconds, fewer = small.get(i).seconds;
            sheet.row(large.get(i).command, seconds, fewer, seconds / fewer, held.get(i).seconds, same ? "yes" : "NO");
        }
    }

    /** Whole numbers, which are quick to write: inputs that follow two hidden causes, and a curved target. */
    private static Path write(long rows) throws IOException {
        Path file = Scratch.file("data.csv");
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

    private static List<Step> runAll(Path data, String heap, String name) {
        Path model = Scratch.file(name + "-fit.som");
        Command map = Command.somata("map", data).options("--grid 15x15 --epochs 5 --radius 4:1");
        Command fit =
                Command.somata("fit", data).options("--target y --effort quick --grid 8x8 --readout linear --epochs 5");
        return List.of(
                run(map, heap, Scratch.file(name + "-map.som")),
                run(fit, heap, model),
                run(Command.somata("predict", model, data), heap, Scratch.file(name + ".csv")));
    }

    private static Step run(Command command, String heap, Path result) {
        double seconds = Timing.ONCE.seconds(command.and("-o", result).setting("JAVA_OPTS", "-Xmx" + heap)::run);
        return new Step(command.words().get(1), seconds, result);
    }
}
