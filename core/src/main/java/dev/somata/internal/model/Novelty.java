package dev.somata.internal.model;

import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import java.io.Serializable;
import java.util.Arrays;

/**
 * How unlike the training rows a row is. Above 1, the row is further from the map than all but a thousandth of them, or
 * has a value more than a twentieth of its column's range outside that range. Few rows
 * show little of a range, so there the fit widens it by the column's own tails.
 *
 * @param reach the distance from the map that counts as 1
 * @param dimensions the encoded dimensions that hold the numeric columns, untransformed and unclipped
 * @param middles the middle of each one's range
 * @param halfRanges half of each one's range, with the margin
 * @param influences from 0 to 1, how far each one's range counts towards the fade
 */
public record Novelty(double reach, int[] dimensions, double[] middles, double[] halfRanges, double[] influences)
        implements Serializable {
    public static final double RANGE_MARGIN = 1.1;

    /** The novelty from which the prediction is the linear regression's alone. */
    public static final double FADED = 2;

    /** The fade is a short polynomial of a few numbers, so a central difference of this size is exact to rounding. */
    private static final double NUDGE = 1e-6;

    /** The score of an encoded row at this distance from its winner. */
    public double score(double[] row, double distance) {
        double score = distance / reach;
        for (int i = 0; i < dimensions.length; i++) {
            // From 0 at the end of the range to 1 at the end of the margin, so that inside the range the map decides.
            double offset = Math.abs(row[dimensions[i]] - middles[i]);
            if (offset * RANGE_MARGIN > halfRanges[i]) {
                double outside = offset / halfRanges[i];
                score = Math.max(score, Math.min(outside, (outside * RANGE_MARGIN - 1) / (RANGE_MARGIN - 1)));
            }
        }
        return score;
    }

    /**
     * The linear fallback's share of the prediction: 0 up to a novelty of 1, rising smoothly to 1 at {@link #FADED}. A
     * column that the model ignores, such as next year's date, does not make it give up what it knows.
     */
    public double fade(double[] row, double distance) {
        double fade = smoothStep(distance / reach);
        for (int i = 0; i < dimensions.length; i++) {
            double outside = Math.abs(row[dimensions[i]] - middles[i]);
            if (outside > halfRanges[i]) {
                fade = Math.max(fade, influences[i] * smoothStep(outside / halfRanges[i]));
            }
        }
        return fade;
    }

    /** Adds the fade's derivatives by the dimensions of a row, which {@code response} has located. */
    void addFadeSlopes(double[] row, double distance, MapTerm.Response response, double[] slopes) {
        for (int d : dimensions) {
            double value = row[d];
            row[d] = value + NUDGE;
            double above = fade(row, distance);
            row[d] = value - NUDGE;
            slopes[d] += (above - fade(row, distance)) / (2 * NUDGE);
            row[d] = value;
        }
        double step = NUDGE * reach;
        double byDistance = (fade(row, distance + step) - fade(row, distance - step)) / (2 * step);
        response.jacobian().addDistance(row, byDistance, slopes);
    }

    private static double smoothStep(double novelty) {
        double t = Math.max(0, Math.min(1, (novelty - 1) / (FADED - 1)));
        return t * t * (3 - 2 * t);
    }

    public Node toNode() {
        return new Node()
                .put("reach", reach)
                .put("dimensions", Arrays.stream(dimensions).boxed().toList())
                .put("middles", middles)
                .put("half_ranges", halfRanges)
                .put("influences", influences);
    }

    public static Novelty from(Node node) {
        int[] dimensions = node.integers("dimensions");
        return new Novelty(
                Require.positive("reach", node.number("reach")),
                dimensions,
                node.array("middles").shaped(dimensions.length),
                node.array("half_ranges").shaped(dimensions.length),
                node.array("influences").shaped(dimensions.length));
    }
}
