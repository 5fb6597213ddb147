package dev.somata.kernel;

/**
 * Has the busiest kernels of a large job compiled while the job is still looking at its columns. A job that is not
 * announced gets them too, but a little later, and one at a time.
 */
public final class HeadStart {
    /** From this many cells on, training is sure to want the vector twins. */
    private static final long LARGE = 100_000;

    private HeadStart() {}

    public static void forBatchMap(long cells) {
        if (cells >= LARGE && MapKernels.ACTIVE instanceof WarmingMapKernels kernels) {
            kernels.forEpochs().forEach(Changeover::hurry);
        }
    }

    public static void forReadout(long cells) {
        if (cells >= LARGE
                && RowKernels.ACTIVE instanceof WarmingRowKernels rows
                && TileKernels.ACTIVE instanceof WarmingTileKernels tiles) {
            rows.forFeatures().forEach(Changeover::hurry);
            tiles.forGram().forEach(Changeover::hurry);
        }
    }
}
