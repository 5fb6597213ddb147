package dev.somata.internal.select;

import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.model.Link;
import dev.somata.internal.model.Probabilities;
import dev.somata.internal.model.Readout;
import java.util.Arrays;
import java.util.List;

/**
 * A weighted sum of members, with the weights that suit the held-out rows. They are positive and add up to 1, or for classes
 * to whatever makes the probabilities as sharp as they deserve.
 *
 * @param predictions for the held-out rows; for classes, probabilities
 */
record Blend(List<Member> members, double[] weights, Link link, double[][] predictions, Score score) {
    /** The standard deviation of the prior on the logarithm of each weight, which keeps few rows from choosing one member. */
    private static final double PRIOR = 1;

    private static final int STEPS = 25;

    static Blend of(List<Member> members, Link raw, CrossValidation folds) {
        Link link = folds.unbiased(raw, members.get(0).sums());
        double[] x = new double[members.size() + 1];
        if (members.size() > 1 || folds.isClassification()) {
            double rows = folds.isClassification()
                    ? folds.truths().length
                    : effectiveRows(outputs(sums(members, weights(x)), link, folds), folds);
            x = Lbfgs.minimize(point -> evaluate(point, members, link, folds, rows), x, STEPS, 0.01)
                    .x();
        }
        double[] weights = weights(x);
        double[][] sums = sums(members, weights);
        Link unbiased = folds.isClassification() ? link : folds.unbiased(link, sums);
        double[][] predictions = outputs(sums, unbiased, folds);
        return new Blend(
                members,
                weights,
                unbiased,
                predictions,
                folds.isClassification() ? folds.logLoss(predictions) : folds.score(predictions));
    }

    /** The number of normal misses that would tell as much. Under heavy tails, a few rows hold most of the loss. */
    private static double effectiveRows(double[][] predictions, CrossValidation folds) {
        double[] parts = folds.score(predictions).parts();
        double loss = Arrays.stream(parts).sum();
        return Math.min(predictions.length, 3 * loss * loss / RowKernels.ACTIVE.dot(parts, 0, parts, parts.length));
    }

    /** A softmax of all but the last parameter, which is the logarithm of the total. */
    private static double[] weights(double[] x) {
        double total = StrictMath.exp(x[x.length - 1]);
        return Arrays.stream(Probabilities.softmax(Arrays.copyOf(x, x.length - 1), 1))
                .map(share -> total * share)
                .toArray();
    }

    private static double[][] sums(List<Member> members, double[] weights) {
        double[][] first = members.get(0).sums(), sums = new double[first.length][first[0].length];
        for (int m = 0; m < weights.length; m++) {
            double[][] own = members.get(m).sums();
            for (int r = 0; r < sums.length; r++) {
                for (int k = 0; k < sums[r].length; k++) {
                    sums[r][k] += weights[m] * own[r][k];
                }
            }
        }
        return sums;
    }

    private static double[][] outputs(double[][] sums, Link link, CrossValidation folds) {
        double[][] outputs = new double[sums.length][];
        folds.workers().forRanges(sums.length, (from, to) -> {
            for (int r = from; r < to; r++) {
                outputs[r] = folds.isClassification() ? link.probabilities(link.of(sums[r])) : link.of(sums[r]);
            }
        });
        return outputs;
    }

    /** The negative log posterior. For numbers, the noise is normal and as large as the misses. */
    private static Lbfgs.Point evaluate(
            double[] x, List<Member> members, Link link, CrossValidation folds, double rows) {
        double[] weights = weights(x), byWeights = new double[weights.length];
        double[][] sums = sums(members, weights), outputs = outputs(sums, link, folds);
        double loss = (folds.isClassification() ? folds.logLoss(outputs) : folds.score(outputs)).loss();
        for (int r = 0; r < sums.length; r++) {
            for (int k = 0; k < sums[r].length; k++) {
                double slope = folds.isClassification()
                        ? folds.logLossSlope(r, k, outputs[r][k])
                        : folds.lossSlope(r, k, outputs[r][k]) * link.slope(k, sums[r][k]) / (2 * loss);
                for (int m = 0; m < weights.length; m++) {
                    byWeights[m] += rows * slope * members.get(m).sums()[r][k];
                }
            }
        }
        double value = rows * (folds.isClassification() ? loss : StrictMath.log(loss) / 2);
        double byTotal = RowKernels.ACTIVE.dot(weights, 0, byWeights, weights.length),
                total = Arrays.stream(weights).sum();
        double[] gradient = new double[x.length];
        for (int m = 0; m < weights.length; m++) {
            gradient[m] = weights[m] * (byWeights[m] - byTotal / total) + x[m] / PRIOR / PRIOR;
            value += x[m] * x[m] / (2 * PRIOR * PRIOR);
        }
        gradient[weights.length] = folds.isClassification() ? byTotal : 0;
        return new Lbfgs.Point(x, value, gradient);
    }

    Readout readout() {
        return Readout.sum(members.stream().map(member -> member.refit().get()).toList(), weights, link);
    }
}
