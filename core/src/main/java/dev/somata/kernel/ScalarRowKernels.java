package dev.somata.kernel;

/** The plain twin. The vector kernels finish their last few elements through the static methods here. */
final class ScalarRowKernels implements RowKernels {
    @Override
    public void squaredDistances(double[] prototypes, double[] row, double[] out) {
        squaredDistancesFrom(0, prototypes, row, out);
    }

    static void squaredDistancesFrom(int first, double[] prototypes, double[] row, double[] out) {
        for (int u = first; u < out.length; u++) {
            double sum = 0;
            for (int d = 0; d < row.length; d++) {
                double step = row[d] - prototypes[d * out.length + u];
                sum += step * step;
            }
            out[u] = sum;
        }
    }

    @Override
    public void squaredManhattanDistances(double[] prototypes, double[] row, double[] out) {
        squaredManhattanDistancesFrom(0, prototypes, row, out);
    }

    static void squaredManhattanDistancesFrom(int first, double[] prototypes, double[] row, double[] out) {
        for (int u = first; u < out.length; u++) {
            double sum = 0;
            for (int d = 0; d < row.length; d++) {
                sum += Math.abs(row[d] - prototypes[d * out.length + u]);
            }
            out[u] = sum * sum;
        }
    }

    @Override
    public int smallest(double[] values) {
        return smallestFrom(0, values, 0);
    }

    static int smallestFrom(int first, double[] values, int bestBefore) {
        int best = bestBefore;
        for (int i = first; i < values.length; i++) {
            if (values[i] < values[best]) {
                best = i;
            }
        }
        return best;
    }

    @Override
    public void scaledExp(double[] values, double shift, double scale, double[] out) {
        scaledExpFrom(0, values, shift, scale, out);
    }

    static void scaledExpFrom(int first, double[] values, double shift, double scale, double[] out) {
        for (int i = first; i < values.length; i++) {
            out[i] = Exp.of(scale * (values[i] - shift));
        }
    }

    @Override
    public void sqrt(double[] values, double[] out) {
        sqrtFrom(0, values, out);
    }

    static void sqrtFrom(int first, double[] values, double[] out) {
        for (int i = first; i < values.length; i++) {
            out[i] = Math.sqrt(values[i]);
        }
    }

    @Override
    public void multiply(double[] values, double scale, double[] factors) {
        multiplyFrom(0, values, scale, factors);
    }

    static void multiplyFrom(int first, double[] values, double scale, double[] factors) {
        for (int i = first; i < factors.length; i++) {
            values[i] *= scale * factors[i];
        }
    }

    @Override
    public void divideByRoot(double[] values, double[] squares) {
        divideByRootFrom(0, values, squares);
    }

    static void divideByRootFrom(int first, double[] values, double[] squares) {
        for (int i = first; i < squares.length; i++) {
            values[i] = squares[i] > 0 ? values[i] / Math.sqrt(squares[i]) : 0;
        }
    }

    @Override
    public void offsets(
            double[] activity, double scale, double x, double[] prototypes, int from, double[] out, int at) {
        offsetsFrom(0, activity, scale, x, prototypes, from, out, at);
    }

    static void offsetsFrom(
            int first, double[] activity, double scale, double x, double[] prototypes, int from, double[] out, int at) {
        for (int u = first; u < activity.length; u++) {
            out[at + u] = scale * activity[u] * (x - prototypes[from + u]);
        }
    }

    @Override
    public double dot(double[] a, int from, double[] b, int length) {
        return dotFrom(0, a, from, b, length);
    }

    static double dotFrom(int first, double[] a, int from, double[] b, int length) {
        double sum = 0;
        for (int i = first; i < length; i++) {
            sum += a[from + i] * b[i];
        }
        return sum;
    }

    @Override
    public void addScaled(double[] sum, double scale, double[] values, int length) {
        addScaledFrom(0, sum, scale, values, length);
    }

    static void addScaledFrom(int first, double[] sum, double scale, double[] values, int length) {
        for (int i = first; i < length; i++) {
            sum[i] += scale * values[i];
        }
    }
}
