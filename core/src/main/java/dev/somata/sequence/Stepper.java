package dev.somata.sequence;

import dev.somata.internal.sequence.ForecastCursor;
import java.time.LocalDateTime;

/**
 * Follows one sequence step by step, and forecasts at each. A row holds the model's {@code columns()} in order, with NaN
 * for a gap; a class is its index among its column's levels. Not thread-safe.
 */
public final class Stepper {
    private final ForecastCursor cursor;

    Stepper(ForecastCursor cursor) {
        this.cursor = cursor;
    }

    /** Starts another sequence. */
    public void reset() {
        cursor.reset();
    }

    /** Gives the date of the next step, which a model with calendar inputs needs once for each sequence. */
    public Stepper at(LocalDateTime time) {
        cursor.at(time);
        return this;
    }

    /** Passes steps that have no row. */
    public void skip(long steps) {
        cursor.skip(steps);
    }

    /** Takes in a row, and returns the forecast for {@code horizon} steps later. */
    public double[] step(double... cells) {
        return cursor.step(cells);
    }

    /** As {@link #step(double...)}, for a model with known columns: {@code ahead} has their values at the horizon. */
    public double[] step(double[] cells, double[] ahead) {
        return cursor.step(cells, ahead);
    }

    /** Forecasts each of the next steps, {@code [step][target]}. This stepper stays where it is. */
    public double[][] roll(int steps) {
        return cursor.roll(steps);
    }

    /** As {@link #roll(int)}, under the known columns' values at each of those steps. */
    public double[][] roll(double[][] known) {
        return cursor.roll(known);
    }
}
