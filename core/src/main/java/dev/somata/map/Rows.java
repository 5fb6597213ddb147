package dev.somata.map;

import dev.somata.check.Require;
import dev.somata.run.BlockStore;
import dev.somata.run.Source;
import dev.somata.run.Workers;
import dev.somata.table.Sample;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;

/** The rows that a map trains on, as float32. They move to a temporary file if they outgrow the heap. Immutable. */
public final class Rows implements Source<RowBlock> {
    private final long rows;
    private final int dimensions;
    private final BlockStore<RowBlock> store;
    private final int[] gappy;
    private final double totalWeight;

    private Rows(long rows, int dimensions, IntFunction<RowBlock> blocks, Workers workers) {
        this.rows = rows;
        this.dimensions = Require.positive("a map's dimensions", dimensions);
        BlockStore<RowBlock> kept = new BlockStore<>(new RowBlock.Codec(dimensions));
        BitSet anyGap = new BitSet();
        double[] weights = new double[Source.blocksFor(rows)];
        workers.forEach(weights.length, (index, worker) -> {
            RowBlock block = blocks.apply(index);
            Require.that(
                    block.dimensions() == dimensions && block.rows() == rowsIn(index), "a block has the wrong shape");
            kept.put(index, block);
            double weight = 0;
            for (int row = 0; row < block.rows(); row++) {
                weight += block.weight(row);
            }
            weights[index] = weight;
            synchronized (anyGap) {
                anyGap.or(block.gappy());
            }
        });
        this.store = kept;
        this.gappy = anyGap.stream().toArray();
        this.totalWeight = Arrays.stream(weights).sum();
    }

    /**
     * Narrows and keeps the blocks, asking for each once and from any thread.
     *
     * @param block gives {@code [dimension][row]}, with NaN for a gap. Centre it first, or float32 may lose the differences.
     */
    public static Rows of(long rows, int dimensions, IntFunction<double[][]> block, Workers workers) {
        return new Rows(rows, dimensions, index -> RowBlock.of(block.apply(index)), workers);
    }

    /** With a weight for each row of a block. A row of weight 2 counts as two, and one of weight 0 not at all. */
    public static Rows of(
            long rows, int dimensions, IntFunction<double[][]> block, IntFunction<double[]> weights, Workers workers) {
        return new Rows(
                rows, dimensions, index -> RowBlock.of(block.apply(index)).weighted(weights.apply(index)), workers);
    }

    /** A copy of {@code rows[row][dimension]}, of which there is at least one. */
    public static Rows of(double[][] rows) {
        Table table = Table.of(rows);
        return of(rows.length, table.columns().size(), table::block, Workers.ONE);
    }

    @Override
    public long rows() {
        return rows;
    }

    public int dimensions() {
        return dimensions;
    }

    @Override
    public RowBlock block(int index) {
        return store.get(index);
    }

    public double totalWeight() {
        return totalWeight;
    }

    /** The dimensions in which any row has a gap; not to be changed. */
    int[] gappy() {
        return gappy;
    }

    /** At most {@code limit} rows from all over the source, without those that are blank to the match or weigh nothing. */
    public Rows subset(int limit, Match match, long seed) {
        return rows <= limit ? this : pick(limit, match, seed).toRows();
    }

    /** The rows of such a subset, as the match sees them. */
    public RowSample sample(int limit, Match match, long seed) {
        RowSample picked = pick(limit, match, seed);
        Arrays.setAll(picked.rows(), r -> match.seen(picked.rows()[r]));
        return picked;
    }

    private RowSample pick(int limit, Match match, long seed) {
        List<double[]> picked = new ArrayList<>();
        DoubleStream.Builder weights = DoubleStream.builder();
        long[] numbers = Sample.rowNumbers(rows, limit, seed);
        for (int i = 0; i < numbers.length; ) {
            long index = numbers[i] / BLOCK_ROWS;
            RowBlock block = block((int) index);
            for (; i < numbers.length && numbers[i] / BLOCK_ROWS == index; i++) {
                // The next row stands in for one that cannot be used, so that sparse weights do not empty the sample.
                long end = Math.min(i + 1 < numbers.length ? numbers[i + 1] : rows, index * BLOCK_ROWS + block.rows());
                for (long number = numbers[i]; number < end; number++) {
                    int row = (int) (number % BLOCK_ROWS);
                    if (block.weight(row) > 0 && !block.isBlank(row, match)) {
                        picked.add(block.row(row));
                        weights.add(block.weight(row));
                        break;
                    }
                }
            }
        }
        return new RowSample(
                dimensions, picked.toArray(double[][]::new), weights.build().toArray());
    }
}
