package dev.somata.internal.table;

import dev.somata.internal.compute.BlockStore;
import dev.somata.internal.compute.Source;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.List;
import java.util.function.IntFunction;

/** Makes a table whose blocks cost something to compute, such as predictions: each is computed once, and now. */
public final class ComputedTable {
    /** The most that the blocks being computed take together. */
    private static final double BYTES_AT_ONCE = 32e6;

    private ComputedTable() {}

    /** {@code blocks} gives {@code [column][row]} for the table to keep, and is called from any thread. */
    public static Table of(
            String name, List<Column> columns, long rows, IntFunction<double[][]> blocks, Workers workers) {
        BlockStore<double[][]> store = new BlockStore<>(new ColumnsCodec(columns.size()));
        double blockBytes = (double) Double.BYTES * Source.BLOCK_ROWS * columns.size();
        new Workers((int) Math.max(1, Math.min(workers.threads(), BYTES_AT_ONCE / blockBytes)))
                .forEach(Source.blocksFor(rows), (index, worker) -> store.put(index, blocks.apply(index)));
        return new Table(name, columns, rows, store::get);
    }
}
