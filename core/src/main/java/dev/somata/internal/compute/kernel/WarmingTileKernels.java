package dev.somata.internal.compute.kernel;

import java.util.List;
import java.util.function.Consumer;

/** The tile kernels, each with a {@link JitWarmup} of its own. */
final class WarmingTileKernels implements TileKernels {
    private static final int SHORT_ROWS = 16;

    private final double[] some = new double[TILE * TILE], out = new double[TILE * TILE];
    private final double[][] strips = {out, out, out, out, out, out};

    private final JitWarmup<TileKernels> product = warmup(k -> k.addProduct(some, some, 0, SHORT_ROWS, 1, out, 0));
    private final JitWarmup<TileKernels> solve = warmup(k -> k.solveTile(some, out, 0));
    private final JitWarmup<TileKernels> transposed = warmup(k -> k.addTransposedProduct(some, TILE, some, 1, out, 0));
    private final JitWarmup<TileKernels> scatter = warmup(k -> k.scatter(some, 1, strips, 0));

    private static JitWarmup<TileKernels> warmup(Consumer<TileKernels> shortCall) {
        return new JitWarmup<>(new ScalarTileKernels(), () -> new VectorTileKernels(), shortCall);
    }

    List<JitWarmup<TileKernels>> forGram() {
        return List.of(scatter, product);
    }

    @Override
    public void addProduct(double[] a, double[] b, int from, int to, double sign, double[] c, int row) {
        product.twin((long) TILE * TILE * (to - from)).addProduct(a, b, from, to, sign, c, row);
    }

    @Override
    public void solveTile(double[] u, double[] c, int row) {
        solve.twin(TILE * TILE * TILE / 2).solveTile(u, c, row);
    }

    @Override
    public void addTransposedProduct(double[] strip, int rows, double[] x, double sign, double[] y, int at) {
        transposed.twin((long) TILE * rows).addTransposedProduct(strip, rows, x, sign, y, at);
    }

    @Override
    public void scatter(double[] values, double scale, double[][] strips, int row) {
        scatter.twin(values.length).scatter(values, scale, strips, row);
    }
}
