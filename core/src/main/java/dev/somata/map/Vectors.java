package dev.somata.map;

import dev.somata.kernel.MapTwins;
import dev.somata.kernel.RowKernels;
import java.util.Arrays;

/** The few operations on plain vectors that finding axes takes. */
final class Vectors {
    /** Shorter vectors are not worth loading the vector kernels for. */
    private static final int LONG = 128;

    private Vectors() {}

    static double dot(double[] a, double[] b) {
        if (a.length >= LONG) {
            return RowKernels.ACTIVE.dot(a, 0, b, a.length);
        }
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            sum += a[d] * b[d];
        }
        return sum;
    }

    /** The sum of {@code row (row . vector)} over the rows. */
    static double[] timesScatter(double[][] rows, double[] vector) {
        double[] product = new double[vector.length];
        for (double[] row : rows) {
            MapTwins.current().addScaled(row, 0, dot(row, vector), product, 0, product.length);
        }
        return product;
    }

    /** Makes {@code vector} perpendicular to an axis of length 1, and returns how far it reached along it. */
    static double removeAlong(double[] axis, double[] vector) {
        double along = dot(axis, vector);
        MapTwins.current().addScaled(axis, 0, -along, vector, 0, vector.length);
        return along;
    }

    /** Scales a vector to length 1, or to zero if it is no longer than {@code least}. */
    static void normalize(double[] vector, double least) {
        double length = Math.sqrt(dot(vector, vector));
        Arrays.setAll(vector, d -> length > least ? vector[d] / length : 0);
    }
}
