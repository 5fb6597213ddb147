package dev.somata.internal.compute;

import dev.somata.internal.compute.kernel.RowKernels;
import java.util.Arrays;

/** The few operations on plain vectors that finding axes takes. */
public final class Vectors {
    private Vectors() {}

    public static double dot(double[] a, double[] b) {
        return RowKernels.ACTIVE.dot(a, 0, b, a.length);
    }

    /** {@code a + scale * b}, in a new array. */
    public static double[] plus(double[] a, double scale, double[] b) {
        double[] sum = a.clone();
        RowKernels.ACTIVE.addScaled(sum, scale, b, sum.length);
        return sum;
    }

    /** The sum of {@code row (row . vector)} over the rows. */
    public static double[] timesScatter(double[][] rows, double[] vector) {
        double[] product = new double[vector.length];
        for (double[] row : rows) {
            RowKernels.ACTIVE.addScaled(product, dot(row, vector), row, product.length);
        }
        return product;
    }

    /** Makes {@code vector} perpendicular to an axis of length 1, and returns how far it reached along it. */
    public static double removeAlong(double[] axis, double[] vector) {
        double along = dot(axis, vector);
        RowKernels.ACTIVE.addScaled(vector, -along, axis, vector.length);
        return along;
    }

    /** Scales a vector to length 1, or to zero if it is no longer than {@code least}. */
    public static void normalize(double[] vector, double least) {
        double length = Math.sqrt(dot(vector, vector));
        Arrays.setAll(vector, d -> length > least ? vector[d] / length : 0);
    }
}
