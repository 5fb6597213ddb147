package dev.somata.internal.sequence;

import dev.somata.internal.format.Node;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Intervals along a path: a forecast, give or take its scale, times the miss that is usual at its step, times a quantile of
 * how far held-out misses were from usual. Immutable.
 *
 * @param usual {@code [target][step]}, in units of the scale
 * @param ratios evenly spaced order statistics of the misses over the usual ones
 */
public record PathIntervals(double[][] usual, double[] ratios) {
    private static final int RATIOS = 499;

    /** In a mean, a miss counts as at most this many times the median, so that one jump does not set a step's width. */
    private static final double GREATEST = 20;

    /** From absolute misses {@code [origin][target * steps + step]}, with NaN for none. */
    static PathIntervals of(List<double[]> misses, int targets, int steps) {
        double[][] usual = new double[targets][];
        Arrays.setAll(usual, k -> usual(misses, k * steps, steps));
        double[] sorted = misses.stream()
                .flatMapToDouble(row -> IntStream.range(0, row.length)
                        .mapToDouble(output -> row[output] / usual[output / steps][output % steps]))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        int kept = Math.min(RATIOS, sorted.length);
        return new PathIntervals(
                usual,
                kept == 0
                        ? new double[1]
                        : IntStream.rangeClosed(1, kept)
                                .mapToDouble(i -> sorted[(int) Math.ceil(i * (sorted.length + 1.0) / (kept + 1)) - 1])
                                .toArray());
    }

    /** A later step is never taken to be easier. One without misses grows from the last that has some, as a random walk does. */
    private static double[] usual(List<double[]> misses, int first, int steps) {
        double[] usual = new double[steps];
        for (int step = 0; step < steps; step++) {
            int output = first + step;
            double typical = typical(misses.stream().mapToDouble(row -> row[output]));
            double before = step == 0 ? 0 : usual[step - 1];
            usual[step] =
                    Double.isNaN(typical) ? before * Math.sqrt(1 + 1.0 / Math.max(1, step)) : Math.max(before, typical);
        }
        return usual;
    }

    /** A mean that a few huge misses do not sway; NaN if there are none. */
    static double typical(DoubleStream misses) {
        double[] sorted = misses.filter(Double::isFinite).sorted().toArray();
        double middle = sorted.length == 0 ? 0 : sorted[sorted.length / 2];
        double most = middle > 0 ? GREATEST * middle : Double.POSITIVE_INFINITY;
        return Arrays.stream(sorted).map(miss -> Math.min(miss, most)).average().orElse(Double.NaN);
    }

    int steps() {
        return usual[0].length;
    }

    /** Half the width of an interval that holds this share of the true values, in units of the scale. */
    public double halfWidth(int target, int step, double coverage) {
        int rank = (int) Math.ceil(coverage * (ratios.length + 1) - 1e-9);
        double ratio = rank <= ratios.length
                ? ratios[Math.max(0, rank - 1)]
                : ratios[ratios.length - 1] * Math.log1p(-coverage) / -Math.log1p(ratios.length);
        return ratio * usual[target][Math.min(step, steps()) - 1] * Math.sqrt(Math.max(1, (double) step / steps()));
    }

    Node toNode() {
        return new Node().put("usual", usual).put("ratios", ratios);
    }

    static PathIntervals from(Node node) {
        return new PathIntervals(
                node.array("usual").rows(), node.array("ratios").values());
    }
}
