package dev.somata.internal.sequence;

import dev.somata.encoder.Schema;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.Weights;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a series' targets turn out to be, and what repeating their past would have said. Immutable and thread-safe. */
final class Actuals {
    private final Schema targets;
    private final int horizon;
    private final int season;
    private final double[][] cells;

    /** Each row's last value that was not a gap. */
    private final double[][] latest;

    /** Each row's weight; empty if there are none. */
    private final double[] weights;

    /** For the first row of each sequence, each target's {@link #scales}. */
    private final Map<Integer, double[]> scales = new HashMap<>();

    Actuals(Series series, Schema targets, int season) {
        this(series, targets, season, OptionalInt.empty(), null);
    }

    /**
     * @param season 0 for none
     * @param scaledBy the leading rows of each sequence that set its scale; all if empty
     * @param weight the column of weights, or null
     */
    Actuals(Series series, Schema targets, int season, OptionalInt scaledBy, @Nullable String weight) {
        this.targets = targets;
        this.horizon = series.channels().horizon();
        this.season = season;
        this.cells = series.cells(targets);
        this.latest = new double[cells.length][cells[0].length];
        series.forEach((sequence, i) -> {
            for (int k = 0, row = sequence.rows()[i]; k < cells.length; k++) {
                latest[k][row] =
                        i > 0 && Double.isNaN(cells[k][row]) ? latest[k][sequence.rows()[i - 1]] : cells[k][row];
            }
        });
        this.weights = weight == null
                ? new double[0]
                : Weights.of(series.table(), weight).numbers(weight);
        for (Sequence sequence : series.sequences()) {
            int rows = scaledBy.orElse(0) > season + 1
                    ? Math.min(scaledBy.getAsInt(), sequence.length())
                    : sequence.length();
            scales.put(
                    sequence.rows()[0],
                    Arrays.stream(cells)
                            .mapToDouble(column -> {
                                double seasonal = meanChange(sequence, rows, column, Math.max(1, season));
                                return seasonal > 0 ? seasonal : meanChange(sequence, rows, column, 1);
                            })
                            .toArray());
        }
    }

    private static double meanChange(Sequence sequence, int rows, double[] column, int lag) {
        double sum = 0, count = 0;
        for (int i = 0; i < rows; i++) {
            int before = sequence.rowAfter(i, -lag);
            double change = before < 0 ? Double.NaN : Math.abs(column[sequence.rows()[i]] - column[before]);
            sum += Double.isNaN(change) ? 0 : change;
            count += Double.isNaN(change) ? 0 : 1;
        }
        return count > 0 ? sum / count : 0;
    }

    Schema targets() {
        return targets;
    }

    int season() {
        return season;
    }

    /** For each target, the mean miss of repeating the last season, or else the last value: the unit of MASE. */
    double[] scales(Sequence sequence) {
        return Objects.requireNonNull(scales.get(sequence.rows()[0]));
    }

    /** Whether most of the first target's values are zero, as in intermittent demand. Its median then says nothing. */
    boolean isSparse(Sequence sequence) {
        return 2
                        * Arrays.stream(sequence.rows())
                                .filter(row -> cells[0][row] == 0)
                                .count()
                > sequence.length();
    }

    /** The place of a sequence's last row with some target, or -1. */
    int lastObserved(Sequence sequence) {
        int i = sequence.length() - 1;
        while (i >= 0 && Arrays.stream(after(sequence, i, 0)).allMatch(Double::isNaN)) {
            i--;
        }
        return i;
    }

    /** How many rows have every target both now and at the horizon. */
    long pairs(Series series) {
        return series.sequences().stream()
                .mapToLong(sequence -> IntStream.range(0, sequence.length())
                        .filter(i -> isComplete(after(sequence, i, 0)) && isComplete(after(sequence, i, horizon)))
                        .count())
                .sum();
    }

    /** The weight of the row so many steps after the {@code i}th; 0 if there is no row. */
    double weightAfter(Sequence sequence, int i, int steps) {
        int row = sequence.rowAfter(i, steps);
        return row < 0 ? 0 : weights.length == 0 ? 1 : weights[row];
    }

    /** A path weighs what the rows that it predicts do. */
    double weight(Sequence sequence, int i, int steps) {
        return IntStream.rangeClosed(1, weights.length == 0 ? 0 : steps)
                .mapToDouble(step -> weightAfter(sequence, i, step))
                .filter(weight -> weight > 0)
                .average()
                .orElse(weights.length == 0 ? 1 : 0);
    }

    /** The targets {@code [step][target]} after the {@code i}th row; NaN where they are missing or have no weight. */
    double[][] path(Sequence sequence, int i, int steps) {
        double[][] path = new double[steps][];
        for (int step = 1; step <= steps; step++) {
            path[step - 1] = after(sequence, i, step);
            if (!(weightAfter(sequence, i, step) > 0)) {
                Arrays.fill(path[step - 1], Double.NaN);
            }
        }
        return path;
    }

    /** The targets at so many steps after the {@code i}th row; NaN where they are missing. */
    double[] after(Sequence sequence, int i, long steps) {
        int row = sequence.rowAfter(i, steps);
        double[] values = new double[cells.length];
        Arrays.setAll(values, k -> row < 0 ? Double.NaN : cells[k][row]);
        return values;
    }

    double[] latest(Sequence sequence, int i) {
        return Blocks.row(latest, sequence.rows()[i], new double[cells.length]);
    }

    /** One target's last value at a row of the table. */
    double latest(int target, int row) {
        return latest[target][row];
    }

    static boolean isComplete(double[] values) {
        for (double value : values) {
            if (Double.isNaN(value)) {
                return false;
            }
        }
        return true;
    }

    SkillTally tally() {
        return new SkillTally(targets, horizon > 0, horizon > 0 && season > 0);
    }

    /** Counts a forecast for so many steps after the {@code i}th row. */
    void count(SkillTally tally, Sequence sequence, int i, int steps, double[] predicted, double weight) {
        double[] last = latest(sequence, i),
                then = season > 0 ? after(sequence, i, -Math.floorMod(-steps, season)) : last;
        tally.add(
                predicted,
                after(sequence, i, steps),
                last,
                isComplete(then) ? then : last,
                horizon > 0 ? scales(sequence) : new double[0],
                weight);
    }
}
