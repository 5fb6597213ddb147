package dev.somata.sequence;

import dev.somata.encoder.Schema;
import dev.somata.predictor.Confusion;
import dev.somata.predictor.Errors;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.Arrays;

/** What a series' targets turn out to be, and what repeating their past would have said. Immutable and thread-safe. */
final class Truths {
    private final Schema targets;
    private final int horizon;
    private final int season;
    private final double[][] cells;

    /** Each row's last value that was not a gap. */
    private final double[][] latest;

    /** @param season 0 for none */
    Truths(Series series, Schema targets, int season) {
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
    }

    /** The targets at so many steps after the {@code i}th row; NaN where they are missing. */
    double[] after(Sequence sequence, int i, long steps) {
        int row = sequence.rowAt(sequence.steps()[i] + steps);
        double[] values = new double[cells.length];
        Arrays.setAll(values, k -> row < 0 ? Double.NaN : cells[k][row]);
        return values;
    }

    double[] latest(Sequence sequence, int i) {
        return Table.row(latest, sequence.rows()[i], new double[cells.length]);
    }

    static boolean isWhole(double[] values) {
        return Arrays.stream(values).noneMatch(Double::isNaN);
    }

    Tally tally() {
        return new Tally();
    }

    /** Adds up a {@link Skill}. Not thread-safe. */
    final class Tally {
        private final Column first = targets.columns().get(0);
        private final Errors.Tally model = new Errors.Tally(targets.names());
        private final Errors.Tally lastValue = new Errors.Tally(targets.names());
        private final Errors.Tally lastSeason = new Errors.Tally(targets.names());
        private final Confusion confusion = new Confusion(first.levels());

        /** Counts a forecast for so many steps after the {@code i}th row, if it and the truth are there. */
        void add(Sequence sequence, int i, int steps, double[] predicted, double weight) {
            double[] truth = after(sequence, i, steps), last = latest(sequence, i);
            if (!isWhole(truth) || !isWhole(predicted) || !isWhole(last)) {
                return;
            }
            add(model, predicted, truth, weight);
            add(lastValue, last, truth, weight);
            if (season > 0) {
                double[] then = after(sequence, i, -Math.floorMod(-steps, season));
                add(lastSeason, isWhole(then) ? then : last, truth, weight);
            }
            if (first.isText()) {
                confusion.add((int) truth[0], (int) predicted[0]);
            }
        }

        private void add(Errors.Tally tally, double[] predicted, double[] truth, double weight) {
            if (first.isText()) {
                tally.add(new double[] {predicted[0] == truth[0] ? 0 : 1}, new double[1], weight);
            } else {
                tally.add(predicted, truth, weight);
            }
        }

        Skill skill() {
            return new Skill(
                    model.errors(),
                    horizon > 0 ? lastValue.errors() : null,
                    horizon > 0 && season > 0 ? lastSeason.errors() : null,
                    first.isText() ? confusion : null);
        }
    }
}
