package dev.somata.bench.peer;

import dev.somata.bench.harness.Sheet;

/**
 * How long one side took over a job, and how well it did it.
 *
 * @param seconds NaN if it did not run
 * @param remark what a reader must know to compare it fairly
 */
public record Performance(double seconds, String quality, String remark) {
    public static final Performance ABSENT = new Performance(Double.NaN, "", "did not run");

    public Performance(double seconds, String quality) {
        this(seconds, quality, "");
    }

    /** An arm's model, judged by how far it misses the hand. */
    public static Performance missing(double seconds, double metres) {
        return Double.isNaN(seconds) ? ABSENT : new Performance(seconds, Sheet.figure(1000 * metres, 3) + " mm");
    }
}
