package dev.somata.internal.compute;

import static dev.somata.internal.compute.kernel.TileKernels.TILE;

import dev.somata.internal.compute.kernel.TileKernels;
import dev.somata.run.Workers;

/** Room for some rows, whose outer products then go into a matrix all at once. Threads may set different rows at once. */
public final class RowBatch {
    private final double[][] strips;

    public RowBatch(int rows, int columns) {
        this.strips = new double[SymmetricMatrix.padded(columns) / TILE][rows * TILE];
    }

    /** Sets a row to {@code scale * values}; {@code values} has the {@linkplain SymmetricMatrix#padded padded} length. */
    public void set(int row, double scale, double[] values) {
        TileKernels.ACTIVE.scatter(values, scale, strips, row);
    }

    /** Adds the outer product of each of the first {@code rows} rows with itself. */
    public void addTo(SymmetricMatrix sum, int rows, Workers workers) {
        sum.addProducts(strips, 0, rows, 1, 0, workers);
    }
}
