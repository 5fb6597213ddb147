package dev.somata.internal.select;

import dev.somata.internal.check.Names;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.model.Readout;
import dev.somata.run.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How much each input column matters, and whether a few of them give a target away. */
final class Relevance {
    private static final int MOST_ROWS = 500;
    private static final int FEWEST_ROWS = 16;
    private static final double WORK = 3e9;

    /** A linear regression that leaves less than this share of the variance is more likely a definition than a finding. */
    private static final double GIVEN_AWAY = 1e-4;

    private static final int MOST_LEAKING = 3;

    private Relevance() {}

    /** Each column's share, of 1, in how far predictions move when its values are swapped between rows. */
    static double[] of(Readout readout, CrossValidation folds, long seed) {
        Encoder encoder = folds.inputs().encoder();
        int columns = encoder.schema().size();
        double rowCost =
                (double) columns * readout.features().size() * (folds.inputs().mapDimensions() + 20);
        double[][] rows = folds.heldOut()
                .sample((int) Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, WORK / rowCost)), seed)
                .rows();
        double[][] predicted = readout.predict(rows, folds.workers());
        double[] moves = new double[columns];
        folds.workers().forShares(columns, (from, to) -> {
            double[][] changed = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
            for (int column = from; column < to; column++) {
                int[] dimensions = dimensionsOf(encoder, column);
                copy(rows, (rows.length + 1) / 2, dimensions, changed);
                double[][] moved = readout.predict(changed, Workers.ONE);
                copy(rows, 0, dimensions, changed);
                for (int r = 0; r < rows.length; r++) {
                    moves[column] += folds.loss(moved[r], predicted[r]);
                }
            }
        });
        double total = Arrays.stream(moves).sum();
        return Arrays.stream(moves).map(move -> total > 0 ? move / total : 0).toArray();
    }

    private static int[] dimensionsOf(Encoder encoder, int column) {
        return IntStream.range(0, encoder.dimensions())
                .filter(d -> encoder.coding(d).column() == column)
                .toArray();
    }

    /** Gives each changed row these dimensions of the row so many places further down the list. */
    private static void copy(double[][] rows, int places, int[] dimensions, double[][] changed) {
        for (int r = 0; r < rows.length; r++) {
            for (int d : dimensions) {
                changed[r][d] = rows[(r + places) % rows.length][d];
            }
        }
    }

    /** A hint for each target that up to three of the inputs, though there are more, add up to. */
    static List<String> leaks(CrossValidation folds) {
        Trial line = folds.linear();
        Encoder encoder = folds.inputs().encoder();
        int[] dimensions = folds.inputs().linearTerm().dimensions();
        List<String> hints = new ArrayList<>();
        for (int k = 0; k < folds.outputs().dimensions(); k++) {
            if (!isExact(folds, line, k)) {
                continue;
            }
            double[] weights = line.readout().weights()[k];
            double greatest = Arrays.stream(weights, 1, weights.length)
                    .map(Math::abs)
                    .max()
                    .orElse(0);
            List<String> names = IntStream.range(0, dimensions.length)
                    .filter(i -> Math.abs(weights[1 + i]) > Math.sqrt(GIVEN_AWAY) * greatest)
                    .mapToObj(i -> encoder.schema()
                            .names()
                            .get(encoder.coding(dimensions[i]).column()))
                    .distinct()
                    .toList();
            if (!names.isEmpty() && names.size() <= MOST_LEAKING) {
                hints.add("\"" + folds.outputs().name(k) + "\" follows almost exactly from " + Names.quoted(names)
                        + "; if that is not known when you predict, leave it out");
            }
        }
        return hints;
    }

    private static boolean isExact(CrossValidation folds, Trial line, int output) {
        return folds.score(line.predictions(), output, output + 1).loss()
                        * folds.outputs().dimensions()
                < GIVEN_AWAY;
    }
}
