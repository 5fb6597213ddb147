package dev.somata.internal.encode;

import dev.somata.encoder.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Fits the transform that a {@link Transform} asks for. */
public final class ColumnTransforms {
    /** Too few distinct values have no shape to straighten. */
    private static final int FEWEST_VALUES = 8;

    private static final double CLEAR_SKEWNESS = 1;
    private static final double CLEAR_KURTOSIS = 9;

    /** The gain in log-likelihood, per row, that makes a transform worth explaining to the user. */
    private static final double CLEAR_GAIN = 0.1;

    private static final int QUANTILES = 64;

    private ColumnTransforms() {}

    public static ColumnTransform fit(Transform transform, ColumnProfile column) {
        if (column.isConstant()) {
            return new ColumnTransform.Identity();
        }
        return switch (transform) {
            case NONE -> new ColumnTransform.Identity();
            case LOG -> log(column);
            case ASINH -> likeliest(asinhs(trimmed(column)), trimmed(column));
            case QUANTILE -> quantile(column);
            case AUTO -> automatic(column);
        };
    }

    private static ColumnTransform automatic(ColumnProfile column) {
        double[] trimmed = trimmed(column);
        if (!isSkewedOrHeavyTailed(trimmed)
                || Arrays.stream(trimmed).distinct().limit(FEWEST_VALUES).count() < FEWEST_VALUES) {
            return new ColumnTransform.Identity();
        }
        List<ColumnTransform> candidates = new ArrayList<>(asinhs(trimmed));
        if (column.min() > 0) {
            candidates.add(0, log(column));
        }
        ColumnTransform best = likeliest(candidates, trimmed);
        return logLikelihood(best, trimmed) > logLikelihood(new ColumnTransform.Identity(), trimmed) + CLEAR_GAIN
                ? best
                : new ColumnTransform.Identity();
    }

    private static ColumnTransform log(ColumnProfile column) {
        return column.min() > 0
                ? new ColumnTransform.Log(0, column.min())
                : new ColumnTransform.Log(1 - column.min(), 1);
    }

    /** Knees across the sizes of the values; one smaller than nearly all of them would only split the signs apart. */
    private static List<ColumnTransform> asinhs(double[] trimmed) {
        double[] sizes = Arrays.stream(trimmed).map(Math::abs).sorted().toArray();
        return DoubleStream.of(0.1, 0.25, 0.5, 0.75)
                .<ColumnTransform>mapToObj(
                        share -> new ColumnTransform.Asinh(sizes.length == 0 ? 1 : sizes[(int) (share * sizes.length)]))
                .toList();
    }

    private static ColumnTransform quantile(ColumnProfile column) {
        double[] sorted = column.sortedSample();
        double[] values = DoubleStream.concat(
                        DoubleStream.of(column.min(), column.max()),
                        IntStream.range(1, QUANTILES).mapToDouble(i -> column.quantile((double) i / QUANTILES)))
                .sorted()
                .distinct()
                .toArray();
        double[] ranks = new double[values.length];
        for (int i = 0; i < ranks.length; i++) {
            double value = values[i];
            double below = Arrays.stream(sorted)
                    .map(x -> x < value ? 1 : x == value ? 0.5 : 0)
                    .sum();
            ranks[i] = below / Math.max(1, sorted.length) + i * 1e-9;
        }
        return new ColumnTransform.Quantile(values, ranks);
    }

    /** The sample without its extremes, which say nothing of its shape, and without zeros, which no transform spreads. */
    private static double[] trimmed(ColumnProfile column) {
        double[] sorted = column.sortedSample();
        int trim = sorted.length / 400;
        double[] kept = new double[sorted.length - 2 * trim];
        int count = 0;
        for (int i = trim; i < sorted.length - trim; i++) {
            if (sorted[i] != 0) {
                kept[count++] = sorted[i];
            }
        }
        return count == kept.length ? kept : Arrays.copyOf(kept, count);
    }

    private static boolean isSkewedOrHeavyTailed(double[] values) {
        Moments moments = Moments.of(values);
        double third = 0;
        double fourth = 0;
        double deviation = moments.deviation();
        for (double value : values) {
            double z = (value - moments.mean()) / deviation;
            third += z * z * z;
            fourth += z * z * z * z;
        }
        return Math.abs(third) > CLEAR_SKEWNESS * values.length || fourth > CLEAR_KURTOSIS * values.length;
    }

    private static ColumnTransform likeliest(List<ColumnTransform> candidates, double[] values) {
        ColumnTransform best = candidates.get(0);
        double highest = Double.NEGATIVE_INFINITY;
        for (ColumnTransform function : candidates) {
            double likelihood = logLikelihood(function, values);
            if (likelihood > highest) {
                highest = likelihood;
                best = function;
            }
        }
        return best;
    }

    /** Box and Cox's criterion: how likely the values are, per row, if the transform makes them Gaussian. */
    private static double logLikelihood(ColumnTransform function, double[] values) {
        double stretch = Arrays.stream(values)
                .map(x -> StrictMath.log(function.slope(x)))
                .average()
                .orElse(0);
        return stretch
                - StrictMath.log(
                        Moments.of(Arrays.stream(values).map(function::apply).toArray())
                                .deviation());
    }
}
