package dev.somata.kernel;

/** Double-precision work on one row at a time, with the units or features in the lanes. */
public interface RowKernels {
    RowKernels ACTIVE = KernelChoice.vector() ? new VectorRowKernels() : new ScalarRowKernels();

    /** {@code out[u] = sum over d of (row[d] - prototypes[d * out.length + u])^2}. */
    void squaredDistances(double[] prototypes, double[] row, double[] out);

    /** {@code out[u] = (sum over d of |row[d] - prototypes[d * out.length + u]|)^2}. */
    void squaredManhattanDistances(double[] prototypes, double[] row, double[] out);

    /** The index of the first of the smallest values, none of which is negative. */
    int smallest(double[] values);

    /** {@code out[i] = exp(scale * (values[i] - shift))}, for exponents up to 700. It may work in place. */
    void scaledExp(double[] values, double shift, double scale, double[] out);

    /** {@code out[i] = sqrt(values[i])}. */
    void sqrt(double[] values, double[] out);

    /** {@code values[i] *= scale * factors[i]}. */
    void multiply(double[] values, double scale, double[] factors);

    /** {@code values[i] /= sqrt(squares[i])}, or 0 where the square is 0. */
    void divideByRoot(double[] values, double[] squares);

    /** {@code out[at + u] = scale * activity[u] * (x - prototypes[from + u])}. */
    void offsets(double[] activity, double scale, double x, double[] prototypes, int from, double[] out, int at);

    /** The sum of {@code a[from + i] * b[i]} for {@code i < length}, always in the same order. */
    double dot(double[] a, int from, double[] b, int length);

    /** {@code sum[i] += scale * values[i]} for {@code i < length}. */
    void addScaled(double[] sum, double scale, double[] values, int length);
}
