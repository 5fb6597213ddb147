package dev.somata.internal.compute;

import static dev.somata.internal.compute.kernel.TileKernels.TILE;

import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.compute.kernel.TileKernels;
import dev.somata.run.Workers;
import java.io.Serializable;
import java.util.Arrays;

/**
 * A symmetric matrix, stored as the strips of its upper half: strip {@code s} holds its columns down to the end of their
 * diagonal tile. Of a diagonal tile, only the upper half counts. Mutable; threads may change different columns at once.
 */
public final class SymmetricMatrix implements Serializable {
    /** This many rows of two strips fit the first-level cache. */
    private static final int CACHED_ROWS = 128;

    private final int size;
    private final double[][] strips;

    /** A matrix of zeros. */
    public SymmetricMatrix(int size) {
        this.size = size;
        this.strips = new double[padded(size) / TILE][];
        Arrays.setAll(strips, s -> new double[(s + 1) * TILE * TILE]);
    }

    /** The heap that a matrix of this size takes. */
    public static double bytes(double size) {
        return (size + TILE) * (size + 2 * TILE) / 2 * Double.BYTES;
    }

    /** The length of a vector that covers whole strips. */
    public static int padded(int size) {
        return (size + TILE - 1) / TILE * TILE;
    }

    public int size() {
        return size;
    }

    public double get(int i, int j) {
        int column = Math.max(i, j);
        return strips[column / TILE][Math.min(i, j) * TILE + column % TILE];
    }

    /** Adds to the one element that is both (i, j) and (j, i). */
    public void add(int i, int j, double value) {
        int column = Math.max(i, j);
        strips[column / TILE][Math.min(i, j) * TILE + column % TILE] += value;
    }

    public void addToDiagonal(int from, int to, double value) {
        for (int i = from; i < to; i++) {
            add(i, i, value);
        }
    }

    /** Adds the quadratic form {@code weight * (x[i] - x[j])^2}, for different i and j. */
    public void addDifference(int i, int j, double weight) {
        add(i, i, weight);
        add(j, j, weight);
        add(i, j, -weight);
    }

    /** Adds the first of {@code scale * values} to a column, from row {@code from} down to the diagonal. */
    public void addToColumn(int column, int from, double scale, double[] values) {
        double[] strip = strips[column / TILE];
        for (int row = from, at = from * TILE + column % TILE; row <= column; row++, at += TILE) {
            strip[at] += scale * values[row - from];
        }
    }

    /** Adds to {@code sums} as many of a column's first elements, none of which lies below the diagonal. */
    public void addColumnTo(double[] sums, int column) {
        double[] strip = strips[column / TILE];
        for (int row = 0; row < sums.length; row++) {
            sums[row] += strip[row * TILE + column % TILE];
        }
    }

    /** Adds {@code scale * other} over the leading rows and columns that both have. */
    public void addScaled(double scale, SymmetricMatrix other) {
        for (int s = 0; s < Math.min(strips.length, other.strips.length); s++) {
            RowKernels.ACTIVE.addScaled(strips[s], scale, other.strips[s], strips[s].length);
        }
    }

    /** Sets the part of row {@code i} that lies on and after the diagonal. */
    public void setRow(int i, float[] values) {
        for (int s = i / TILE; s < strips.length; s++) {
            for (int j = Math.max(i, s * TILE); j < Math.min(size, (s + 1) * TILE); j++) {
                strips[s][(i - s) * TILE + j] = values[j];
            }
        }
    }

    /** Writes the whole of row {@code i}. */
    public void getRow(int i, float[] out) {
        double[] own = strips[i / TILE];
        for (int j = 0, at = i % TILE; j < i; j++, at += TILE) {
            out[j] = (float) own[at];
        }
        for (int s = i / TILE; s < strips.length; s++) {
            for (int j = Math.max(i, s * TILE); j < Math.min(size, (s + 1) * TILE); j++) {
                out[j] = (float) strips[s][(i - s) * TILE + j];
            }
        }
    }

    public void clear() {
        for (double[] strip : strips) {
            Arrays.fill(strip, 0);
        }
    }

    /** The product with {@code x}, which counts as zero past its end. */
    public double[] times(double[] x) {
        double[] in = Arrays.copyOf(x, strips.length * TILE);
        double[] out = new double[in.length];
        for (int s = 0; s < strips.length; s++) {
            int first = s * TILE;
            TileKernels.ACTIVE.addTransposedProduct(strips[s], first, in, 1, out, first);
            addAbove(s, in, 1, out);
            for (int i = first; i < first + TILE; i++) {
                for (int j = first; j < first + TILE; j++) {
                    out[i] += get(i, j) * in[j];
                }
            }
        }
        return Arrays.copyOf(out, size);
    }

    /** Adds to {@code y} the product of strip {@code s}, above its diagonal tile, with its part of {@code sign * x}. */
    void addAbove(int s, double[] x, double sign, double[] y) {
        double[] part = Arrays.copyOfRange(x, s * TILE, (s + 1) * TILE);
        for (int r = 0; r < s * TILE; r++) {
            y[r] += sign * RowKernels.ACTIVE.dot(strips[s], r * TILE, part, TILE);
        }
    }

    double[][] strips() {
        return strips;
    }

    /**
     * Adds {@code sign * A'A} over rows {@code from} to {@code to} of A's strips, to the tiles from strip {@code first}
     * on. Each thread owns whole strips and takes the rows in order, so the sums do not depend on the threads.
     */
    void addProducts(double[][] a, int from, int to, double sign, int first, Workers workers) {
        int count = strips.length - first;
        // Neighbouring strips share what they read of the others, which matters once A outgrows the caches.
        int group = count > 60 ? 3 : 1;
        workers.forEach((count + group - 1) / group, (task, worker) -> {
            int end = strips.length - task * group;
            for (int i = first; i < end; i++) {
                for (int r = from; r < to; r += CACHED_ROWS) {
                    for (int j = Math.max(i, end - group); j < end; j++) {
                        TileKernels.ACTIVE.addProduct(
                                a[i], a[j], r, Math.min(to, r + CACHED_ROWS), sign, strips[j], i * TILE);
                    }
                }
            }
        });
    }
}
