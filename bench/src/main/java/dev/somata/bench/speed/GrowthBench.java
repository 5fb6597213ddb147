package dev.somata.bench.speed;

import dev.somata.Classifier;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.bench.data.Blobs;
import dev.somata.bench.harness.Heap;
import dev.somata.bench.harness.Parts;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The time and memory of a quick fit, at a usual size and at ten and a hundred times it. */
public final class GrowthBench {
    private static final int INPUTS = 12;
    private static final int FEW_ROWS = 3000;
    private static final int GROUPED_ROWS = 30_000;

    private static final Sheet SHEET = new Sheet("Quick fits of " + INPUTS + " inputs, in a 1 GB heap")
            .columns("what grows", "count", "seconds", "times the last", "most live MB", "times the last");

    private GrowthBench() {}

    public static void main(String[] arguments) {
        new Parts()
                .add("rows", () -> grow("rows", 10_000, rows -> regression(trainer(), curved(rows, 1), 1)))
                .add(
                        "targets",
                        () -> grow("targets", 5, count -> regression(trainer(), curved(FEW_ROWS, count), count)))
                .add(
                        "groups",
                        () -> grow("groups", 100, count -> regression(trainer().group("group"), grouped(count), 1)))
                .add("classes", () -> grow("classes", 5, GrowthBench::classification))
                .run(arguments);
    }

    private static void grow(String what, int usual, IntFunction<Supplier<?>> fits) {
        double lastSeconds = Double.NaN, lastMegabytes = Double.NaN;
        for (int count = usual; count <= 100 * usual; count *= 10) {
            Supplier<?> fit = fits.apply(count);
            double megabytes = Heap.mostLiveMegabytes(fit), seconds = Timing.ONCE.seconds(fit);
            SHEET.row(what, count, seconds, seconds / lastSeconds, megabytes, megabytes / lastMegabytes);
            lastSeconds = seconds;
            lastMegabytes = megabytes;
        }
    }

    private static RegressorTrainer trainer() {
        return Regressor.trainer().effort(Effort.QUICK);
    }

    private static Supplier<?> regression(RegressorTrainer trainer, Table table, int targets) {
        return () -> trainer.fit(table, Table.numbered("y", targets));
    }

    private static Supplier<?> classification(int classes) {
        Table table = Blobs.of(FEW_ROWS, INPUTS, classes, 2.5, 1).labelled();
        return () -> Classifier.trainer().effort(Effort.QUICK).fit(table, "blob");
    }

    /** Each target is a noisy wave along its own direction. */
    private static Table curved(int rows, int targets) {
        Random random = new Random(1);
        double[][] inputs = Blobs.of(rows, INPUTS, 1, 1, 1).rows(), outputs = new double[rows][targets];
        double[] slopes = random.doubles(2L * targets, -1, 1).toArray();
        for (int r = 0; r < rows; r++) {
            double[] x = inputs[r];
            Arrays.setAll(
                    outputs[r],
                    k -> Math.sin(slopes[2 * k] * x[0] + slopes[2 * k + 1] * x[1] + x[2]) + random.nextGaussian() / 10);
        }
        return Table.of(inputs).beside(Table.of(Table.numbered("y", targets), outputs));
    }

    private static Table grouped(int groups) {
        String[] names = new Random(2)
                .ints(GROUPED_ROWS, 0, groups)
                .mapToObj(group -> "group " + group)
                .toArray(String[]::new);
        return curved(GROUPED_ROWS, 1).beside(Table.ofText("group", names));
    }
}
