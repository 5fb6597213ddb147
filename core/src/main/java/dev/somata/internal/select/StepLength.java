package dev.somata.internal.select;

import dev.somata.internal.compute.Pass;
import dev.somata.internal.compute.Source;
import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.internal.compute.Vectors;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.model.Examples;
import dev.somata.internal.model.Link;
import dev.somata.internal.model.Probabilities;
import dev.somata.internal.model.Readout;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * A line search along a step of {@link Reweighting} for classes. The step takes every logit's curvature to be as great as
 * the likeliest class's, so the more classes there are, the further it falls short. The pass sums the log loss at each length.
 *
 * @param coded how the rows' targets are coded
 * @param from a readout whose sums are logits
 * @param step the change in its weights
 */
record StepLength(Link coded, Readout from, Readout step, double[] lengths) implements Pass<Examples, double[]> {
    private static final double RATIO = 3;

    /** The readout on the ray from one through another that has the least penalized log loss. */
    static Readout best(Readout from, Readout to, Link coded, Source<Examples> rows, Workers workers) {
        double[] lengths = DoubleStream.iterate(
                        1, length -> length < from.outputs().size(), length -> length * RATIO)
                .toArray();
        if (lengths.length < 2) {
            return to;
        }
        Readout step = plus(to, -1, from);
        double[] losses = rows.sum(new StepLength(coded, from, step, lengths), workers);
        SymmetricMatrix penalty = new SymmetricMatrix(from.features().size());
        from.features().addPenalty(penalty, from.ridges(), workers);
        for (int k = 0; k < from.weights().length; k++) {
            double[] pushed = penalty.times(step.weights()[k]);
            double slope = Vectors.dot(pushed, from.weights()[k]), curvature = Vectors.dot(pushed, step.weights()[k]);
            for (int i = 0; i < lengths.length; i++) {
                losses[i] += lengths[i] * (slope + lengths[i] * curvature / 2);
            }
        }
        return plus(from, lengths[RowKernels.ACTIVE.smallest(losses)], step);
    }

    private static Readout plus(Readout readout, double factor, Readout other) {
        double[][] weights = new double[readout.weights().length][];
        Arrays.setAll(weights, k -> Vectors.plus(readout.weights()[k], factor, other.weights()[k]));
        return readout.with(weights);
    }

    @Override
    public double[] start() {
        return new double[lengths.length];
    }

    @Override
    public void add(double[] losses, Examples rows, int index) {
        double[][] logits = from.sums(rows.rows(), Workers.ONE), changes = step.sums(rows.rows(), Workers.ONE);
        for (int r = 0; r < logits.length; r++) {
            int truth = Probabilities.likeliest(coded.of(rows.targets()[r]));
            for (int i = 0; i < lengths.length; i++) {
                double[] shares = Probabilities.softmax(Vectors.plus(logits[r], lengths[i], changes[r]), 1);
                losses[i] -= rows.weights()[r] * StrictMath.log(shares[truth] + Double.MIN_NORMAL);
            }
        }
    }

    @Override
    public void merge(double[] losses, double[] later) {
        RowKernels.ACTIVE.addScaled(losses, 1, later, losses.length);
    }
}
