package dev.somata.internal.model;

import dev.somata.internal.compute.kernel.RowKernels;

/** From the scores of classes to their probabilities. */
public final class Probabilities {
    private Probabilities() {}

    /** The factor on the scores under which held-out rows are likeliest. {@code truths} are 1 for the true class and 0 elsewhere. */
    static double inverseTemperature(double[][] scores, double[][] truths) {
        // Scores are shares of 1, so the more classes there are, the greater a factor they may need.
        double low = 0, high = 64, greatest = 32 * scores[0].length;
        while (2 * high <= greatest && slope(scores, truths, high) > 0) {
            low = high;
            high *= 2;
        }
        for (int step = 0; step < 16; step++) {
            double middle = (low + high) / 2;
            if (slope(scores, truths, middle) > 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    /** The derivative of the log likelihood by the factor. */
    private static double slope(double[][] scores, double[][] truths, double factor) {
        // Platt's softened labels: a finite number of right answers never justifies certainty.
        double doubt = 1.0 / (scores.length + 2);
        double slope = 0;
        for (int r = 0; r < scores.length; r++) {
            double[] shares = softmax(scores[r], factor);
            for (int c = 0; c < shares.length; c++) {
                slope += scores[r][c] * ((1 - doubt) * truths[r][c] + doubt / shares.length - shares[c]);
            }
        }
        return slope;
    }

    /** The class with the highest score. */
    public static int likeliest(double[] scores) {
        int best = 0;
        for (int c = 1; c < scores.length; c++) {
            best = scores[c] > scores[best] ? c : best;
        }
        return best;
    }

    public static double[] softmax(double[] scores, double inverseTemperature) {
        double[] shares = new double[scores.length];
        RowKernels.ACTIVE.scaledExp(scores, scores[likeliest(scores)], inverseTemperature, shares);
        double sum = 0;
        for (double share : shares) {
            sum += share;
        }
        for (int c = 0; c < shares.length; c++) {
            shares[c] /= sum;
        }
        return shares;
    }
}
