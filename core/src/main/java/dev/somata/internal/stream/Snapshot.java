package dev.somata.internal.stream;

import dev.somata.internal.model.Fit;
import dev.somata.internal.select.Score;
import java.util.List;
import java.util.function.Function;

/**
 * A learner's model after one row. Immutable and thread-safe.
 *
 * @param frozen all but the fast correction; the same object for many rows
 * @param scores {@code [target][i]}, the sorted scores that calibrate intervals
 */
record Snapshot(BoundModel frozen, Correction fast, double[][] scores, Ranges ranges) {
    private static final int BLOCKS = 16;

    /** How far any model's predictions are from these rows, in shares of the ranges. Squares would leave that to a few rows. */
    Score score(List<Observation> rows, Function<Observation, double[]> predictions) {
        double[] parts = new double[Math.min(BLOCKS, rows.size())];
        int first = frozen.sources()[frozen.inputs()];
        for (int r = 0; r < rows.size(); r++) {
            double[] cells = rows.get(r).cells(), predicted = predictions.apply(rows.get(r));
            double squares = frozen.classifies() && cells[first] >= predicted.length ? 1 : 0;
            for (int k = 0; k < predicted.length; k++) {
                double miss = frozen.classifies()
                        ? predicted[k] - (cells[first] == k ? 1 : 0)
                        : (predicted[k] - cells[first + k]) / Math.max(Double.MIN_NORMAL, ranges.width(first + k));
                squares += miss * miss;
            }
            parts[r * parts.length / rows.size()] += rows.get(r).weight() * Math.sqrt(squares);
        }
        return Score.of(parts);
    }

    /** Another model, with no correction. */
    Snapshot of(BoundModel model) {
        return new Snapshot(model, Correction.none(model.predictor().outputs()), scores, ranges);
    }

    /** For one thread. */
    Function<Observation, double[]> predictions() {
        LiveModel live = LiveModel.of(this, null);
        return row -> frozen.predicted(live.predict(row.cells()));
    }

    /** One ordinary list of terms. */
    Fit fit() {
        Fit fit = frozen.fit().with(fast.addedTo(frozen.predictor()));
        return frozen.classifies() ? fit : fit.with(fit.intervals().withScores(scores));
    }
}
