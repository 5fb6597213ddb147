package dev.somata.map;

import dev.somata.check.Require;
import dev.somata.run.Progress;
import dev.somata.run.Runner;
import dev.somata.run.Share;
import dev.somata.run.Source;
import dev.somata.run.Workers;
import dev.somata.table.Sample;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows that a map trains on, as float32. They move to a temporary file if they outgrow the heap. Immutable. */
public final class Rows implements Source<RowBlock> {
    private final long rows;
    private final int dimensions;
    private final Source<RowBlock> kept;
    private final int[] gappy;
    private final double totalWeight;

    private Rows(Source<RowBlock> blocks, int dimensions, Workers workers) {
        this.rows = blocks.rows();
        this.dimensions = Require.positive("a map's dimensions", dimensions);
        Source<RowBlock> checked = blocks.derive(index -> {
            RowBlock block = blocks.block(index);
            Require.that(
                    block.dimensions() == dimensions && block.rows() == blocks.rowsIn(index),
                    "a block has the wrong shape");
            return block;
        });
        Source<RowBlock> stored = blocks.runner().keep(checked, new RowBlock.Codec(dimensions), workers);
        Census census = stored.sum(share -> new Census(stored, share), Census::add, workers, Progress.SILENT);
        this.kept = stored;
        this.gappy = census.gappy.stream().toArray();
        this.totalWeight = census.weight;
    }

    /** The weight of some blocks, and the dimensions in which they have gaps. */
    private static final class Census implements Serializable {
        final BitSet gappy = new BitSet();
        double weight;

        Census(Source<RowBlock> blocks, Share share) {
            double[] weights = new double[share.blocks()];
            for (int b = 0; b < weights.length; b++) {
                RowBlock block = blocks.block(share.from() + b);
                gappy.or(block.gappy());
                for (int row = 0; row < block.rows(); row++) {
                    weights[b] += block.weight(row);
                }
            }
            weight = Arrays.stream(weights).sum();
        }

        void add(Census later) {
            gappy.or(later.gappy);
            weight += later.weight;
        }
    }

    /**
     * Narrows and keeps the blocks, asking for each once and from any thread.
     *
     * @param block gives {@code [dimension][row]}, with NaN for a gap. Centre it first, or float32 may lose the differences.
     */
    public static Rows of(long rows, int dimensions, IntFunction<double[][]> block, Workers workers) {
        return of(Source.of(rows, block), dimensions, null, workers);
    }

    /** With a weight for each row of a block. A row of weight 2 counts as two, and one of weight 0 not at all. */
    public static Rows of(
            long rows, int dimensions, IntFunction<double[][]> block, IntFunction<double[]> weights, Workers workers) {
        return of(
                Source.of(rows, block),
                dimensions,
                Source.of(rows, index -> new double[][] {weights.apply(index)}),
                workers);
    }

    /** Kept by the runner of {@code encoded}. The weights, if there are any, are one column. */
    public static Rows of(
            Source<double[][]> encoded, int dimensions, @Nullable Source<double[][]> weights, Workers workers) {
        Source<RowBlock> blocks = encoded.derive(index -> {
            RowBlock block = RowBlock.of(encoded.block(index));
            return weights == null ? block : block.weighted(weights.block(index)[0]);
        });
        return new Rows(blocks, dimensions, workers);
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
        return kept.block(index);
    }

    @Override
    public Runner runner() {
        return kept.runner();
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
        return rows <= limit && isHere() ? this : pick(limit, match, seed).toRows();
    }

    /** The rows of such a subset, as the match sees them. */
    public RowSample sample(int limit, Match match, long seed) {
        RowSample picked = pick(limit, match, seed);
        Arrays.setAll(picked.rows(), r -> match.seen(picked.rows()[r]));
        return picked;
    }

    private record Picked(double[] row, double weight) implements Serializable {}

    private RowSample pick(int limit, Match match, long seed) {
        long[] numbers = Sample.rowNumbers(rows, limit, seed);
        List<Picked> picked = new ArrayList<>();
        this.<Picked>collect((from, to, found) -> pick(numbers, match, from, to, found), picked::add);
        return new RowSample(
                dimensions,
                picked.stream().map(Picked::row).toArray(double[][]::new),
                picked.stream().mapToDouble(Picked::weight).toArray());
    }

    private void pick(long[] numbers, Match match, int from, int to, Consumer<Picked> found) {
        int i = (int) Arrays.stream(numbers)
                .filter(number -> number / BLOCK_ROWS < from)
                .count();
        while (i < numbers.length && numbers[i] / BLOCK_ROWS < to) {
            long index = numbers[i] / BLOCK_ROWS;
            RowBlock block = block((int) index);
            for (; i < numbers.length && numbers[i] / BLOCK_ROWS == index; i++) {
                // The next row stands in for one that cannot be used, so that sparse weights do not empty the sample.
                long end = Math.min(i + 1 < numbers.length ? numbers[i + 1] : rows, index * BLOCK_ROWS + block.rows());
                for (long number = numbers[i]; number < end; number++) {
                    int row = (int) (number % BLOCK_ROWS);
                    if (block.weight(row) > 0 && !block.isBlank(row, match)) {
                        found.accept(new Picked(block.row(row), block.weight(row)));
                        break;
                    }
                }
            }
        }
    }
}
