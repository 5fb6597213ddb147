package dev.somata.internal.sequence;

import java.util.Arrays;

/**
 * One group's rows, in time order.
 *
 * @param name the group's value
 * @param rows the rows' numbers in their table
 * @param steps each row's step, from 0; a missing step is left out
 * @param start the clock's reading at step 0
 * @param shifts for each row, the ticks by which the wall clock has been put forward since; empty if it never was
 */
public record Sequence(String name, int[] rows, long[] steps, double start, double[] shifts) {
    public int length() {
        return rows.length;
    }

    long lastStep() {
        return steps[steps.length - 1];
    }

    /** The number of the table's row at this step, or -1. */
    public int rowAt(long step) {
        boolean whole = lastStep() == steps.length - 1;
        int place = whole ? (step >= 0 && step < steps.length ? (int) step : -1) : Arrays.binarySearch(steps, step);
        return place < 0 ? -1 : rows[place];
    }

    /** The number of the table's row so many steps after the {@code i}th, or before it if negative; -1 if there is none. */
    public int rowAfter(int i, long ahead) {
        return rowAt(steps[i] + ahead);
    }

    /** The ticks by which the wall clock has been put forward at a step. */
    double shiftAt(long step) {
        int place = shifts.length == 0 ? -1 : Arrays.binarySearch(steps, step);
        return place == -1 ? 0 : shifts[place < 0 ? -place - 2 : place];
    }

    /** The steps that are missing just before the {@code i}th row. Before the first, all are. */
    public long missingBefore(int i) {
        return i == 0 ? Long.MAX_VALUE : steps[i] - steps[i - 1] - 1;
    }

    /** The first rows, which only fill a memory of this reach. A short sequence can spare no more than a quarter. */
    public int warmUp(int reach) {
        return Math.min(reach, rows.length / 4);
    }
}
