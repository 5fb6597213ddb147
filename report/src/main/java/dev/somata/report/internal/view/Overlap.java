package dev.somata.report.internal.view;

import dev.somata.internal.check.Printable;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.view.Summary.Finding;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * How many of a table's rows a model learned from. A model keeps no list of its rows, only each unit's count of them. But if
 * one table contains another, no unit wins more rows of the smaller one, which by chance alone many would.
 *
 * @param known the rows that were certainly in training; 0 if that cannot be told of any
 */
record Overlap(long known, long rows) {
    static final Overlap UNKNOWN = new Overlap(0, 0);

    /** Fewer units out of order than this could all be in order by luck. */
    private static final int CONVINCING = 8;

    /** Of the units that chance would put out of order, this share may be so through rounding or a corrected cell. */
    private static final double STRAYS = 0.05;

    static Overlap of(double[] hits, double[] trainingHits) {
        long rows = (long) Arrays.stream(hits).sum(),
                trained = (long) Arrays.stream(trainingHits).sum();
        if (hits.length > CONVINCING && Arrays.equals(hits, trainingHits)) {
            return new Overlap(rows, rows);
        }
        ToLongFunction<double[]> outOfOrder = counts -> IntStream.range(0, counts.length)
                .filter(unit -> rows < trained ? counts[unit] > trainingHits[unit] : counts[unit] < trainingHits[unit])
                .count();
        long byChance = outOfOrder.applyAsLong(drawn(rows, trainingHits));
        boolean nested = byChance >= CONVINCING && (double) outOfOrder.applyAsLong(hits) <= STRAYS * (double) byChance;
        return new Overlap(nested ? Math.min(rows, trained) : 0, rows);
    }

    /** The hits of so many new rows that are like those in training. */
    private static double[] drawn(long rows, double[] trainingHits) {
        double[] ends = trainingHits.clone(), hits = new double[ends.length];
        Arrays.parallelPrefix(ends, Double::sum);
        SplittableRandom random = new SplittableRandom(0);
        for (long row = 0; row < rows; row++) {
            hits[-1 - Arrays.binarySearch(ends, Math.floor(random.nextDouble(ends[ends.length - 1])) + 0.5)]++;
        }
        return hits;
    }

    /** What to add to a figure that was measured on these rows. */
    String clause() {
        return known == 0
                ? ", which the model may have learned from"
                : known == rows
                        ? ", which the model learned from"
                        : ", which the model " + (2 * known > rows ? "mostly" : "partly") + " learned from";
    }

    Finding finding(String name) {
        String flatter = "flatter the model; figures that are called held-out do not.";
        return known == 0
                ? new Finding(
                        Summary.Tone.NEUTRAL,
                        "Whether the model learned from rows of " + name + " is unknown.",
                        "It keeps no list of its rows. If it did learn from some, errors on them " + flatter)
                : new Finding(
                        Summary.Tone.NEUTRAL,
                        (known == rows ? "All " : "At least " + NumberFormats.whole(known) + " of the ")
                                + Printable.count(rows, "row") + " of " + name
                                + " were in the model's training table.",
                        "So errors on them " + flatter);
    }
}
