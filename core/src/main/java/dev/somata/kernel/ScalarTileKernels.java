package dev.somata.kernel;

/** The plain twin. */
final class ScalarTileKernels implements TileKernels {
    /** Two rows by four columns of sums stay in registers on any processor. */
    @Override
    public void addProduct(double[] a, double[] b, int from, int to, double sign, double[] c, int row) {
        for (int i = 0; i < TILE; i += 2) {
            for (int j = 0; j < TILE; j += 4) {
                double s00 = 0, s01 = 0, s02 = 0, s03 = 0, s10 = 0, s11 = 0, s12 = 0, s13 = 0;
                for (int r = from * TILE; r < to * TILE; r += TILE) {
                    double a0 = a[r + i], a1 = a[r + i + 1];
                    double b0 = b[r + j], b1 = b[r + j + 1], b2 = b[r + j + 2], b3 = b[r + j + 3];
                    s00 += a0 * b0;
                    s01 += a0 * b1;
                    s02 += a0 * b2;
                    s03 += a0 * b3;
                    s10 += a1 * b0;
                    s11 += a1 * b1;
                    s12 += a1 * b2;
                    s13 += a1 * b3;
                }
                add(c, (row + i) * TILE + j, sign, s00, s01, s02, s03);
                add(c, (row + i + 1) * TILE + j, sign, s10, s11, s12, s13);
            }
        }
    }

    private static void add(double[] c, int at, double sign, double s0, double s1, double s2, double s3) {
        c[at] += sign * s0;
        c[at + 1] += sign * s1;
        c[at + 2] += sign * s2;
        c[at + 3] += sign * s3;
    }

    @Override
    public void solveTile(double[] u, double[] c, int row) {
        int corner = row * TILE;
        for (int i = 0; i < TILE; i++) {
            for (int j = 0; j < TILE; j++) {
                double rest = c[corner + i * TILE + j];
                for (int k = 0; k < i; k++) {
                    rest -= u[corner + k * TILE + i] * c[corner + k * TILE + j];
                }
                c[corner + i * TILE + j] = rest / u[corner + i * TILE + i];
            }
        }
    }

    @Override
    public void addTransposedProduct(double[] strip, int rows, double[] x, double sign, double[] y, int at) {
        for (int r = 0; r < rows; r++) {
            double factor = sign * x[r];
            for (int j = 0; j < TILE; j++) {
                y[at + j] += factor * strip[r * TILE + j];
            }
        }
    }

    @Override
    public void scatter(double[] values, double scale, double[][] strips, int row) {
        for (int s = 0; s < strips.length; s++) {
            for (int j = 0; j < TILE; j++) {
                strips[s][row * TILE + j] = scale * values[s * TILE + j];
            }
        }
    }
}
