package dev.somata.internal.select;

import dev.somata.encoder.Schema;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.dataset.Dataset;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.model.Examples;
import dev.somata.internal.model.Features;
import dev.somata.internal.model.Readout;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds columns of whole numbers that may be codes: each value shifts the target, and its neighbour says little. */
final class IntegerCodes {
    private static final int FEWEST_LEVELS = 3;
    private static final int MOST_LEVELS = 1000;
    private static final int FEWEST_ROWS_PER_LEVEL = 5;

    /** The share of a linear regression's squared error that the values must account for, beyond chance. */
    private static final double WORTH_A_TRIAL = 0.1;

    /**
     * @param shares each value's share of the rows
     * @param promise the share of the linear regression's error that lies in the steps between neighbouring values
     */
    record Suspect(int column, Map<Double, Double> shares, double promise) {}

    private IntegerCodes() {}

    /** The most promising columns, at most {@code limit} of them. */
    static List<Suspect> suspects(Dataset sample, CrossValidation folds, int limit) {
        List<ColumnProfile> profiles = folds.inputs().profiles();
        int[] whole = IntStream.range(0, profiles.size())
                .filter(c -> !profiles.get(c).column().isText()
                        && !profiles.get(c).column().isDate()
                        && Arrays.stream(profiles.get(c).sortedSample()).allMatch(x -> x == Math.rint(x)))
                .toArray();
        if (whole.length == 0) {
            return List.of();
        }
        double[][] residuals = residuals(sample, folds);
        return Arrays.stream(whole)
                .boxed()
                .flatMap(c -> examine(
                        c,
                        new Schema(List.of(profiles.get(c).column()))
                                .bind(sample.table())
                                .toColumns()[0],
                        residuals)
                        .stream())
                .filter(suspect -> suspect.promise > WORTH_A_TRIAL)
                .sorted(Comparator.comparingDouble(suspect -> -suspect.promise))
                .limit(limit)
                .toList();
    }

    /** What a linear regression leaves of each row's encoded targets. */
    private static double[][] residuals(Dataset sample, CrossValidation folds) {
        Examples all = sample.allExamples(folds.inputs().encoder(), folds.outputs(), folds.workers());
        Readout line = folds.linear().readout();
        Features.Cursor cursor = line.features().cursor();
        double[][] residuals = new double[all.size()][line.weights().length];
        for (int r = 0; r < residuals.length; r++) {
            double[] values = cursor.of(all.rows()[r]);
            for (int k = 0; k < residuals[r].length; k++) {
                residuals[r][k] =
                        all.targets()[r][k] - RowKernels.ACTIVE.dot(line.weights()[k], 0, values, values.length);
            }
        }
        return residuals;
    }

    private static Optional<Suspect> examine(int column, double[] cells, double[][] residuals) {
        double[] values = Arrays.stream(cells)
                .filter(cell -> !Double.isNaN(cell))
                .map(cell -> cell + 0.0)
                .sorted()
                .distinct()
                .toArray();
        if (values.length < FEWEST_LEVELS
                || values.length > Math.min(MOST_LEVELS, cells.length / FEWEST_ROWS_PER_LEVEL)) {
            return Optional.empty();
        }
        double[] counts = new double[values.length];
        double[][] sums = new double[values.length][residuals[0].length];
        double[] ownSquares = new double[values.length];
        for (int r = 0; r < cells.length; r++) {
            int level = Arrays.binarySearch(values, cells[r] + 0.0);
            if (level >= 0) {
                counts[level]++;
                RowKernels.ACTIVE.addScaled(sums[level], 1, residuals[r], residuals[r].length);
                ownSquares[level] += RowKernels.ACTIVE.dot(residuals[r], 0, residuals[r], residuals[r].length);
            }
        }
        // The chance in a step between neighbouring means comes from their own rows, which may be the noisiest.
        double[] chance = new double[values.length];
        Arrays.setAll(
                chance,
                level -> (ownSquares[level]
                                - RowKernels.ACTIVE.dot(sums[level], 0, sums[level], sums[level].length)
                                        / counts[level])
                        / (counts[level] * (counts[level] - 1)));
        double steps = 0;
        for (int level = 1; level < values.length; level++) {
            double square = -chance[level] - chance[level - 1];
            for (int k = 0; k < sums[level].length; k++) {
                double step = sums[level][k] / counts[level] - sums[level - 1][k] / counts[level - 1];
                square += step * step;
            }
            steps += Math.min(counts[level], counts[level - 1]) < 2
                    ? 0
                    : square / (1 / counts[level] + 1 / counts[level - 1]);
        }
        Map<Double, Double> shares = new TreeMap<>();
        IntStream.range(0, values.length).forEach(level -> shares.put(values[level], counts[level] / cells.length));
        return Optional.of(
                new Suspect(column, shares, steps / Arrays.stream(ownSquares).sum()));
    }
}
