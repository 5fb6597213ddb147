package dev.somata.internal.select;

import static dev.somata.internal.compute.Vectors.dot;
import static dev.somata.internal.compute.Vectors.removeAlong;

import dev.somata.internal.compute.Vectors;
import dev.somata.internal.dataset.Inputs;
import dev.somata.internal.model.Examples;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the few numeric columns that matter among many, where a learned metric would drown in the rest. It is orthogonal
 * matching pursuit: each column offers its line, parabola and cubic, and the one that explains most of what is left of the
 * targets is taken, for as long as that is more than the best of so many could do by chance. When none
 * does, the product of two columns may.
 */
final class Screening {
    private static final int FEWEST_COLUMNS = 12;
    private static final int DEGREE = 3;
    private static final int MOST_CELLS = 2_000_000;
    private static final int MOST_ROWS = 8000;

    /** Past this many curves, or this share of the columns, the columns that matter are not few. */
    private static final int MOST_CURVES = 60;

    private static final double MOST_SHARE = 0.4;

    /** Less than this share of a vector's length is what rounding leaves behind. */
    private static final double NEGLIGIBLE = 1e-6;

    /** The values of a curve of one column, or of a product of two, which have length 1 when they are judged. */
    private record Candidate(double[] values, int... columns) {}

    /** Two of the lines, and the size of their product's covariance with a residual. */
    private record Pair(int first, int second, double covariance) {}

    private final List<Candidate> candidates = new ArrayList<>();

    /** The candidates of degree 1. */
    private final List<Candidate> lines = new ArrayList<>();

    /** What has been taken, at right angles, beginning with the constant. */
    private final List<double[]> taken = new ArrayList<>();

    /** {@code [output][row]}. */
    private final double[][] residuals;

    private Screening(Examples rows, Inputs inputs) {
        double[] constant = new double[rows.size()];
        Arrays.fill(constant, 1);
        this.residuals = Blocks.transposed(rows.targets(), rows.targets()[0].length);
        take(constant);
        double[][] dimensions = Blocks.transposed(rows.rows(), inputs.mapDimensions());
        for (int d = 0; d < dimensions.length; d++) {
            offerPowers(inputs.encoder().coding(d).column(), dimensions[d]);
        }
    }

    /** The numeric columns that show no effect, if they are most of them and some column does. */
    static BitSet idleColumns(CrossValidation folds) {
        Inputs inputs = folds.inputs();
        BitSet idle = new BitSet();
        Arrays.stream(inputs.mappedNumbers())
                .forEach(d -> idle.set(inputs.encoder().coding(d).column()));
        int numbers = idle.cardinality();
        if (numbers < FEWEST_COLUMNS) {
            return new BitSet();
        }
        Examples rows = Examples.concat(folds.trainingFolds())
                .sample(Math.min(MOST_ROWS, Math.max(100, MOST_CELLS / inputs.mapDimensions())), 0);
        Screening screening = new Screening(rows, inputs);
        for (int curves = 0; curves < MOST_CURVES && idle.cardinality() >= (1 - MOST_SHARE) * numbers; curves++) {
            Optional<Candidate> best = screening.mostTelling().or(() -> screening.mostTellingProduct(folds.workers()));
            if (best.isEmpty()) {
                return curves == 0 ? new BitSet() : idle;
            }
            screening.take(best.get().values.clone());
            Arrays.stream(best.get().columns).forEach(idle::clear);
        }
        return new BitSet();
    }

    private void offerPowers(int column, double[] values) {
        List<double[]> lower = new ArrayList<>(taken);
        for (int degree = 1; degree <= DEGREE; degree++) {
            double[] power = times(lower.get(lower.size() - 1), values);
            if (!orthonormalize(power, lower)) {
                return;
            }
            lower.add(power);
            Candidate candidate = new Candidate(power, column);
            candidates.add(candidate);
            if (degree == 1) {
                lines.add(candidate);
            }
        }
    }

    /** Pairs are many, so they are ranked by the largest residual alone, and only the best is judged by all. */
    private Optional<Candidate> mostTellingProduct(Workers workers) {
        double[] residual = Collections.max(Arrays.asList(residuals), Comparator.comparingDouble(r -> dot(r, r)));
        return workers.map(Math.max(0, lines.size() - 1), (first, share) -> bestPair(first, residual)).stream()
                .max(Comparator.comparingDouble(Pair::covariance))
                .map(pair -> {
                    Candidate a = lines.get(pair.first), b = lines.get(pair.second);
                    return new Candidate(times(a.values, b.values), a.columns[0], b.columns[0]);
                })
                .filter(product -> orthonormalize(product.values, taken)
                        && robustScore(product.values) > chance((double) lines.size() * lines.size()));
    }

    /** With White's variance: where a residual's spread follows a column, all of that column's products seem to explain it. */
    private double robustScore(double[] values) {
        double score = 0;
        for (double[] residual : residuals) {
            double[] terms = times(values, residual);
            double along = dot(values, residual);
            score += along * along / (NEGLIGIBLE + dot(terms, terms));
        }
        return score;
    }

    private Pair bestPair(int first, double[] residual) {
        double[] weighted = times(lines.get(first).values, residual);
        Pair best = new Pair(first, first + 1, 0);
        for (int second = first + 1; second < lines.size(); second++) {
            double covariance = Math.abs(dot(weighted, lines.get(second).values));
            if (covariance > best.covariance) {
                best = new Pair(first, second, covariance);
            }
        }
        return best;
    }

    private static double[] times(double[] a, double[] b) {
        double[] product = new double[a.length];
        Arrays.setAll(product, r -> a[r] * b[r]);
        return product;
    }

    /** Of n sums of k squared normal deviates, the greatest seldom passes this bound, after Laurent and Massart. */
    private double chance(double tried) {
        double surprise = 1 + StrictMath.log(tried + 1), others = residuals.length - 1;
        return others + 2 * Math.sqrt(others * surprise) + 2 * surprise;
    }

    private Optional<Candidate> mostTelling() {
        double greatest = chance(candidates.size());
        double[] variances = Arrays.stream(residuals)
                .mapToDouble(residual -> NEGLIGIBLE + dot(residual, residual) / residual.length)
                .toArray();
        Candidate best = null;
        for (Candidate candidate : candidates) {
            double explained = 0;
            for (int k = 0; k < residuals.length; k++) {
                double along = dot(candidate.values, residuals[k]);
                explained += along * along / variances[k];
            }
            if (explained > greatest) {
                greatest = explained;
                best = candidate;
            }
        }
        return Optional.ofNullable(best);
    }

    private void take(double[] values) {
        if (orthonormalize(values, taken)) {
            taken.add(values);
            Arrays.stream(residuals).forEach(residual -> removeAlong(values, residual));
        }
    }

    /** Returns whether anything is left of {@code vector} at right angles to the axes. */
    private static boolean orthonormalize(double[] vector, List<double[]> axes) {
        double before = Math.sqrt(dot(vector, vector));
        axes.forEach(axis -> removeAlong(axis, vector));
        Vectors.normalize(vector, NEGLIGIBLE * before);
        return dot(vector, vector) > 0;
    }
}
