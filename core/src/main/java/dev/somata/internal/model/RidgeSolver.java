package dev.somata.internal.model;

import dev.somata.check.DataException;
import dev.somata.internal.compute.Cholesky;
import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Solves {@code (Gram + ridges * penalties) weights = cross-products}, reusing one matrix. Not thread-safe. */
public final class RidgeSolver {
    /**
     * The Gram matrix of wide Gaussians has a condition number near 1e19, so its least eigenvalues are rounding noise.
     * This share of each diagonal element is always added, and more whenever the factorization fails.
     */
    private static final double JITTER = 2e-15;

    /**
     * How far a failing factorization gets is about in proportion to the share, which tells how much more is needed. Any
     * more than that costs accuracy.
     */
    private static final double LEAST_STEP = 2;

    private static final double GREATEST_STEP = 16;

    /** How much rounding may lengthen the weights. */
    private static final double GREATEST_GAIN = 1.5;

    private final Features features;
    private final Workers workers;
    private final SymmetricMatrix matrix;

    public RidgeSolver(Features features, Workers workers) {
        this.features = features;
        this.workers = workers;
        this.matrix = new SymmetricMatrix(features.size());
    }

    /**
     * A solved system.
     *
     * @param weights {@code [target][feature]}
     * @param factor valid until the solver is next used
     */
    public record Solution(double[][] weights, Cholesky factor) {}

    /** Solves for the rows of all of {@code grams} together, with one ridge for each term. */
    public Solution solve(List<Gram> grams, double[] ridges) {
        double share = JITTER;
        while (share < 1) {
            double[] jitter = fill(grams, ridges, share);
            Cholesky.Attempt attempt = Cholesky.attempt(matrix, workers);
            Optional<Solution> solution = attempt.factor().map(factor -> solve(grams, factor));
            if (solution.isPresent() && !amplifiesNoise(solution.get(), jitter)) {
                return solution.get();
            }
            share *= Math.max(LEAST_STEP, Math.min(GREATEST_STEP, 1 / attempt.done()));
        }
        throw new DataException(
                "the readout cannot be solved, because the output function gave activities that are not finite");
    }

    /** Sets up the matrix, and returns the jitter that went onto its diagonal. */
    private double[] fill(List<Gram> grams, double[] ridges, double share) {
        matrix.clear();
        grams.forEach(gram -> matrix.addScaled(1, gram.sums()));
        features.addPenalty(matrix, ridges, workers);
        double[] jitter = new double[matrix.size()];
        for (int i = 0; i < jitter.length; i++) {
            jitter[i] = matrix.get(i, i) > 0 ? share * matrix.get(i, i) : 1;
            matrix.add(i, i, jitter[i]);
        }
        return jitter;
    }

    private Solution solve(List<Gram> grams, Cholesky factor) {
        return new Solution(
                factor.solve(grams.get(0).targets(), target -> crossProducts(grams, target), workers), factor);
    }

    private double[] crossProducts(List<Gram> grams, int target) {
        double[] cross = new double[matrix.size()];
        grams.forEach(gram -> gram.sums().addColumnTo(cross, cross.length + target));
        return cross;
    }

    /**
     * A factorization also succeeds when rounding has all but cancelled the jitter J in some direction, and the weights are
     * then mostly noise. Without rounding, {@code matrix^-1 J} could lengthen no vector, as J measures length.
     */
    private static boolean amplifiesNoise(Solution solution, double[] jitter) {
        double[] pushed = new double[jitter.length];
        double[] weights = solution.weights[0];
        Arrays.setAll(pushed, i -> jitter[i] * weights[i]);
        double[] again = solution.factor.solve(pushed);
        double before = 0, after = 0;
        for (int i = 0; i < jitter.length; i++) {
            before += pushed[i] * weights[i];
            after += jitter[i] * again[i] * again[i];
        }
        return after > GREATEST_GAIN * GREATEST_GAIN * before;
    }
}
