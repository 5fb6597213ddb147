package dev.somata.internal.compute;

import static dev.somata.internal.compute.kernel.TileKernels.TILE;

import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.compute.kernel.TileKernels;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;

/** The factor U of a positive definite matrix {@code U'U}. Thread-safe while its matrix is left alone. */
public final class Cholesky {
    /** Strips whose rows are finished together before the rest of the matrix hears of them. */
    private static final int PANEL = 5;

    /** A whole strip of right-hand sides takes about as long as this many do one by one. */
    private static final int FEWEST_TOGETHER = 8;

    private final SymmetricMatrix factor;
    private final double[][] strips;

    private Cholesky(SymmetricMatrix factor) {
        this.factor = factor;
        this.strips = factor.strips();
    }

    /** Overwrites {@code matrix} with its factor. Empty if, within rounding, it is not positive definite. */
    public static Optional<Cholesky> inPlace(SymmetricMatrix matrix, Workers workers) {
        return attempt(matrix, workers).factor();
    }

    /**
     * How a factorization ended.
     *
     * @param done the share of the rows that it had reached
     */
    public record Attempt(Optional<Cholesky> factor, double done) {}

    /** As {@link #inPlace}, for a caller who wants to know how near a failure came. */
    public static Attempt attempt(SymmetricMatrix matrix, Workers workers) {
        Cholesky cholesky = new Cholesky(matrix);
        cholesky.padWithIdentity();
        int finished = cholesky.factorize(workers), all = cholesky.strips.length;
        return finished == all
                ? new Attempt(Optional.of(cholesky), 1)
                : new Attempt(Optional.empty(), (finished + 1.0) / all);
    }

    private void padWithIdentity() {
        for (int column = factor.size(); column < strips.length * TILE; column++) {
            for (int row = 0; row <= column; row++) {
                strips[column / TILE][row * TILE + column % TILE] = row == column ? 1 : 0;
            }
        }
    }

    /** Returns the strips that were finished, which are all of them unless a pivot was not positive. */
    private int factorize(Workers workers) {
        for (int panel = 0; panel < strips.length; panel += PANEL) {
            int first = panel;
            int end = Math.min(strips.length, first + PANEL);
            for (int s = first; s < end; s++) {
                finishRows(s, first, s);
                TileKernels.ACTIVE.addProduct(strips[s], strips[s], first * TILE, s * TILE, -1, strips[s], s * TILE);
                if (!factorizeTile(strips[s], s * TILE * TILE)) {
                    return s;
                }
            }
            workers.forEach(strips.length - end, (task, worker) -> finishRows(end + task, first, end));
            factor.addProducts(strips, first * TILE, end * TILE, -1, end, workers);
        }
        return strips.length;
    }

    /** Turns tiles {@code first} to {@code end} of strip {@code s} into the factor's. */
    private void finishRows(int s, int first, int end) {
        for (int i = first; i < end; i++) {
            TileKernels.ACTIVE.addProduct(strips[i], strips[s], first * TILE, i * TILE, -1, strips[s], i * TILE);
            TileKernels.ACTIVE.solveTile(strips[i], strips[s], i * TILE);
        }
    }

    private static boolean factorizeTile(double[] strip, int corner) {
        for (int i = 0; i < TILE; i++) {
            int row = corner + i * TILE;
            if (!(strip[row + i] > 0)) {
                return false;
            }
            double pivot = Math.sqrt(strip[row + i]);
            for (int j = i; j < TILE; j++) {
                strip[row + j] /= pivot;
            }
            for (int k = i + 1; k < TILE; k++) {
                for (int j = k; j < TILE; j++) {
                    strip[corner + k * TILE + j] -= strip[row + k] * strip[row + j];
                }
            }
        }
        return true;
    }

    /** The x for which the matrix times x is {@code b}. */
    public double[] solve(double[] b) {
        double[] x = new double[strips.length * TILE];
        System.arraycopy(b, 0, x, 0, factor.size());
        for (int s = 0; s < strips.length; s++) {
            int first = s * TILE;
            TileKernels.ACTIVE.addTransposedProduct(strips[s], first, x, -1, x, first);
            for (int i = first; i < first + TILE; i++) {
                for (int k = first; k < i; k++) {
                    x[i] -= strips[s][k * TILE + i - first] * x[k];
                }
                x[i] /= strips[s][i * TILE + i - first];
            }
        }
        for (int s = strips.length - 1; s >= 0; s--) {
            int first = s * TILE;
            for (int i = first + TILE - 1; i >= first; i--) {
                for (int k = i + 1; k < first + TILE; k++) {
                    x[i] -= strips[s][i * TILE + k - first] * x[k];
                }
                x[i] /= strips[s][i * TILE + i - first];
            }
            factor.addAbove(s, x, -1, x);
        }
        return Arrays.copyOf(x, factor.size());
    }

    /** The solution for each of many right-hand sides, which share each pass over the factor. */
    public double[][] solve(int count, IntFunction<double[]> sides, Workers workers) {
        double[][] solutions = new double[count][];
        if (count < FEWEST_TOGETHER) {
            workers.forEach(count, (k, worker) -> solutions[k] = solve(sides.apply(k)));
            return solutions;
        }
        workers.forEach((count + TILE - 1) / TILE, (task, worker) -> {
            int first = task * TILE, end = Math.min(count, first + TILE);
            double[] x = new double[strips.length * TILE * TILE];
            for (int k = first; k < end; k++) {
                solutions[k] = sides.apply(k).clone();
                for (int i = 0; i < factor.size(); i++) {
                    x[i * TILE + k - first] = solutions[k][i];
                }
            }
            substituteForward(x, 0);
            substituteBack(x);
            for (int k = first; k < end; k++) {
                for (int i = 0; i < factor.size(); i++) {
                    solutions[k][i] = x[i * TILE + k - first];
                }
            }
        });
        return solutions;
    }

    /** Replaces a strip B, whose tiles before {@code first} are zero, by the X with {@code U'X = B}. */
    private void substituteForward(double[] x, int first) {
        for (int i = first; i < strips.length; i++) {
            TileKernels.ACTIVE.addProduct(strips[i], x, first * TILE, i * TILE, -1, x, i * TILE);
            TileKernels.ACTIVE.solveTile(strips[i], x, i * TILE);
        }
    }

    /** Replaces a strip B by the X with {@code UX = B}. */
    private void substituteBack(double[] x) {
        double[] transposed = new double[TILE * TILE], solved = new double[TILE * TILE];
        for (int s = strips.length - 1; s >= 0; s--) {
            double[] strip = strips[s];
            int corner = s * TILE * TILE;
            for (int i = TILE - 1; i >= 0; i--) {
                int row = corner + i * TILE;
                for (int k = i + 1; k < TILE; k++) {
                    RowKernels.ACTIVE.addScaled(x, row, -strip[row + k], x, corner + k * TILE, TILE);
                }
                for (int j = 0; j < TILE; j++) {
                    x[row + j] /= strip[row + i];
                }
            }
            System.arraycopy(x, corner, solved, 0, solved.length);
            for (int above = 0; above < s; above++) {
                for (int i = 0; i < TILE; i++) {
                    for (int j = 0; j < TILE; j++) {
                        transposed[j * TILE + i] = strip[(above * TILE + i) * TILE + j];
                    }
                }
                TileKernels.ACTIVE.addProduct(transposed, solved, 0, TILE, -1, x, above * TILE);
            }
        }
    }

    /** The inverse of the matrix, which is {@code X'X} for the lower triangle X with {@code U'X = I}. */
    public SymmetricMatrix inverse(Workers workers) {
        int size = strips.length * TILE;
        double[][] x = new double[strips.length][];
        workers.forEach(strips.length, (s, worker) -> {
            x[s] = new double[size * TILE];
            for (int j = 0; j < TILE; j++) {
                x[s][(s * TILE + j) * TILE + j] = 1;
            }
            substituteForward(x[s], s);
        });
        SymmetricMatrix inverse = new SymmetricMatrix(factor.size());
        workers.forEach(strips.length, (s, worker) -> {
            for (int i = 0; i <= s; i++) {
                TileKernels.ACTIVE.addProduct(x[i], x[s], s * TILE, size, 1, inverse.strips()[s], i * TILE);
            }
        });
        return inverse;
    }
}
