package dev.somata.internal.compute.kernel;

/**
 * Has the busiest kernels of a large job compiled while the job is still looking at its columns. A job that is not
 * announced gets them too, but a little later, and one at a time.
 */
public final class EarlyWarmup {
    /** From this many multiplications on, a job is sure to want the vector twins. */
    private static final double LARGE = 3e8;

    private EarlyWarmup() {}

    public static void forBatchMap(double multiplications) {
        if (multiplications >= LARGE && MapKernels.ACTIVE instanceof WarmingMapKernels kernels) {
            kernels.forEpochs().forEach(JitWarmup::hurry);
        }
    }

    /** Returns once all that a prediction or an update uses is compiled, so that none of them will wait for that. */
    public static void forRealTime() {
        if (RowKernels.ACTIVE instanceof WarmingRowKernels rows) {
            rows.all().forEach(JitWarmup::hurry);
            rows.all().forEach(kernel -> kernel.twin(0));
        }
    }

    public static void forReadout(double multiplications) {
        if (multiplications >= LARGE
                && RowKernels.ACTIVE instanceof WarmingRowKernels rows
                && TileKernels.ACTIVE instanceof WarmingTileKernels tiles) {
            rows.forFeatures().forEach(JitWarmup::hurry);
            tiles.forGram().forEach(JitWarmup::hurry);
        }
    }
}
