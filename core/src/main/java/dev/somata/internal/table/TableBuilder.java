package dev.somata.internal.table;

import dev.somata.internal.check.Require;
import dev.somata.internal.compute.BlockStore;
import dev.somata.internal.compute.Source;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;

/** Collects rows into a table, moving them to a temporary file if they outgrow the heap. Not thread-safe. */
public final class TableBuilder {
    private final int width;
    private final BlockStore<double[][]> store;
    private double[][] open;
    private int filled;
    private long rows;

    public TableBuilder(int columns) {
        this.width = columns;
        this.store = new BlockStore<>(new ColumnsCodec(columns));
        this.open = new double[columns][1];
    }

    /** Appends a copy of one row, coded as {@link Column} says. */
    public void add(double[] row) {
        makeRoom(1);
        for (int c = 0; c < width; c++) {
            open[c][filled] = row[c];
        }
        advance(1);
    }

    /** Appends a copy of the first {@code count} rows of {@code cells[column][row]}. */
    public void addColumns(double[][] cells, int count) {
        for (int from = 0; from < count; ) {
            int taken = Math.min(count - from, Source.BLOCK_ROWS - filled);
            makeRoom(taken);
            for (int c = 0; c < width; c++) {
                System.arraycopy(cells[c], from, open[c], filled, taken);
            }
            advance(taken);
            from += taken;
        }
    }

    public long rows() {
        return rows;
    }

    /** The table of the rows added. The builder must not be used afterwards. */
    public Table build(String name, List<Column> columns) {
        Require.that(columns.size() == width, "the rows have " + width + " columns, not " + columns.size());
        if (filled > 0) {
            resize(filled);
            store.put((int) (rows / Source.BLOCK_ROWS), open);
        }
        return new Table(name, columns, rows, store::get);
    }

    /** The first block grows by doubling, so that a few very wide rows cost no more than they hold. */
    private void makeRoom(int count) {
        if (width > 0 && filled + count > open[0].length) {
            resize((int) Math.min(Source.BLOCK_ROWS, 2 * rows + count));
        }
    }

    private void resize(int length) {
        Arrays.setAll(open, c -> Arrays.copyOf(open[c], length));
    }

    private void advance(int count) {
        filled += count;
        rows += count;
        if (filled == Source.BLOCK_ROWS) {
            store.put(Source.blocksFor(rows) - 1, open);
            open = new double[width][0];
            filled = 0;
        }
    }
}
