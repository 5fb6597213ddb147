package dev.somata.map;

import dev.somata.kernel.MapKernels;
import java.util.Arrays;

/** The few operations on plain vectors that finding axes takes. */
final class Vectors {
    private Vectors() {}

    static double dot(double[] a, double[] b) {
        double sum0 = 0, sum1 = 0;
        int d = a.length % 2;
        for (; d < a.length; d += 2) {
            sum0 += a[d] * b[d];
            sum1 += a[d + 1] * b[d + 1];
        }
        return sum0 + sum1 + (a.length % 2 == 1 ? a[0] * b[0] : 0);
    }

    /** The sum of {@code row (row . vector)} over the rows. */
    static double[] timesScatter(double[][] rows, double[] vector) {
        double[] product = new double[vector.length];
        for (double[] row : rows) {
            MapKernels.ACTIVE.addScaled(row, 0, dot(row, vector), product, 0, product.length);
        }
        return product;
    }

    /** Makes {@code vector} perpendicular to an axis of length 1, and returns how far it reached along it. */
    static double removeAlong(double[] axis, double[] vector) {
        double along = dot(axis, vector);
        MapKernels.ACTIVE.addScaled(axis, 0, -along, vector, 0, vector.length);
        return along;
    }

    /** Scales a vector to length 1, or to zero if it is no longer than {@code least}. */
    static void normalize(double[] vector, double least) {
        double length = Math.sqrt(dot(vector, vector));
        Arrays.setAll(vector, d -> length > least ? vector[d] / length : 0);
    }
}
