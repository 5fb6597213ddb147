package dev.somata.internal.select;

import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.model.Examples;
import dev.somata.internal.model.Features;
import dev.somata.internal.model.Gram;
import dev.somata.internal.model.RidgeSolver;
import dev.somata.run.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The cross-validated squared error of a ridge readout, and its derivatives, with every fold's readout solved exactly.
 *
 * <p>Fold k's weights are {@code V_k = H_k^-1 B}, from the other folds' Gram matrix {@code H_k} with its penalties and
 * their cross-products B. One more solve gives the adjoint {@code U_k = H_k^-1 dL/dV_k}. For a row of fold f with features
 * p and residuals {@code r_k = y - V_k'p},
 *
 * <pre>dL/dp = -2 V_f r_f + sum over k != f of (U_k r_k - V_k U_k'p)        dL/dH = -sum of U_k V_k'</pre>
 */
final class FoldLoss {
    private final Features features;
    private final double[] ridges;
    private final int outputs;
    private final int map;
    private final int first;

    /** {@code [fold][output][feature]}. */
    private final double[][][] weights;

    private final double[][][] adjoints;
    private final double[] losses;

    /** @param map the place of the term by whose features and penalty the loss is differentiated */
    FoldLoss(Features features, int map, double[] ridges, List<Examples> folds, Workers workers) {
        this.features = features;
        this.map = map;
        this.first = features.start(map);
        this.ridges = ridges;
        this.outputs = folds.get(0).targets()[0].length;
        this.weights = new double[folds.size()][][];
        this.adjoints = new double[folds.size()][outputs][];
        this.losses = new double[folds.size()];
        Gram[] grams = new Gram[folds.size()];
        workers.forEach(grams.length, (fold, worker) -> grams[fold] = Gram.of(features, folds.get(fold), Workers.ONE));
        workers.forEach(grams.length, (fold, worker) -> solve(List.of(grams), fold));
    }

    private void solve(List<Gram> grams, int fold) {
        List<Gram> others = new ArrayList<>(grams);
        Gram own = others.remove(fold);
        RidgeSolver.Solution solution = new RidgeSolver(features, Workers.ONE).solve(others, ridges);
        weights[fold] = solution.weights();
        int size = features.size();
        for (int k = 0; k < outputs; k++) {
            // With -1 for the target, the quadratic form is the squared error, and the product half its gradient.
            double[] augmented = Arrays.copyOf(weights[fold][k], size + outputs);
            augmented[size + k] = -1;
            double[] product = own.sums().times(augmented);
            losses[fold] += RowKernels.ACTIVE.dot(augmented, 0, product, product.length);
            adjoints[fold][k] = solution.factor()
                    .solve(Arrays.stream(product).map(half -> 2 * half).toArray());
        }
    }

    double loss() {
        return Arrays.stream(losses).sum();
    }

    /** The derivative by the logarithm of a term's ridge. */
    double byLogRidge(int term) {
        int from = features.start(term);
        int to = features.start(term + 1);
        SymmetricMatrix penalty = new SymmetricMatrix(to - from);
        features.terms().get(term).addPenalty(penalty, 0, ridges[term], Workers.ONE);
        double sum = 0;
        for (int fold = 0; fold < weights.length; fold++) {
            for (int k = 0; k < outputs; k++) {
                sum -= RowKernels.ACTIVE.dot(
                        adjoints[fold][k],
                        from,
                        penalty.times(Arrays.copyOfRange(weights[fold][k], from, to)),
                        to - from);
            }
        }
        return sum;
    }

    /** Writes the derivatives by the map's features of a row of fold {@code own}. */
    void byFeatures(int own, double[] values, double[] targets, double weight, double[] out) {
        Arrays.fill(out, 0);
        for (int fold = 0; fold < weights.length; fold++) {
            for (int k = 0; k < outputs; k++) {
                double[] v = weights[fold][k];
                double[] u = adjoints[fold][k];
                double residual = targets[k] - RowKernels.ACTIVE.dot(v, 0, values, v.length);
                double pull = fold == own ? 2 * residual : RowKernels.ACTIVE.dot(u, 0, values, u.length);
                RowKernels.ACTIVE.addScaled(out, 0, -weight * pull, v, first, out.length);
                if (fold != own) {
                    RowKernels.ACTIVE.addScaled(out, 0, weight * residual, u, first, out.length);
                }
            }
        }
    }

    /** Writes the derivatives by one unit's row of the map's penalty. */
    void byPenalty(int unit, double[] out) {
        Arrays.fill(out, 0);
        for (int fold = 0; fold < weights.length; fold++) {
            for (int k = 0; k < outputs; k++) {
                RowKernels.ACTIVE.addScaled(
                        out, 0, -ridges[map] * adjoints[fold][k][first + unit], weights[fold][k], first, out.length);
            }
        }
    }
}
