package dev.somata.internal.map;

import dev.somata.internal.check.Internals;
import dev.somata.internal.check.Require;
import dev.somata.internal.compute.Runner;
import dev.somata.internal.compute.Share;
import dev.somata.internal.compute.Source;
import dev.somata.internal.table.Blocks;
import dev.somata.map.Match;
import dev.somata.map.Rows;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The blocks behind {@link Rows}. Immutable. */
public final class RowBlocks implements Source<RowBlock> {
    private final long rows;
    private final int dimensions;
    private final Source<RowBlock> kept;
    private final int[] gappy;
    private final double totalWeight;
    private final boolean hasErrors;
    private final long counted;

    private RowBlocks(Source<RowBlock> blocks, int dimensions, Workers workers) {
        this.rows = blocks.rows();
        this.dimensions = Require.positive("a map's dimensions", dimensions);
        this.kept = blocks.runner().keep(blocks, new RowBlock.Codec(dimensions), workers);
        Totals totals = kept.sum(new Counting(kept), workers);
        this.gappy = totals.gappy.stream().toArray();
        this.totalWeight = totals.weight;
        this.hasErrors = totals.errors;
        this.counted = totals.counted;
    }

    private record Narrowing(Source<double[][]> encoded, int dimensions) implements Derivation<RowBlock> {
        @Override
        public RowBlock apply(int index) {
            RowBlock block = RowBlock.of(encoded.block(index));
            Require.that(
                    block.dimensions() == dimensions && block.rows() == encoded.rowsIn(index),
                    "a block has the wrong shape");
            return block;
        }
    }

    private record Weighting(Source<RowBlock> blocks, Source<double[][]> weights) implements Derivation<RowBlock> {
        @Override
        public RowBlock apply(int index) {
            return blocks.block(index).weighted(weights.block(index)[0]);
        }
    }

    /** The weight of some blocks, and the dimensions in which they have gaps. */
    private static final class Totals implements Serializable {
        final BitSet gappy = new BitSet();
        double weight;
        boolean errors;
        long counted;
    }

    private record Counting(Source<RowBlock> blocks) implements Runner.Summation<Totals> {
        @Override
        public Totals on(Share share) {
            Totals totals = new Totals();
            double[] weights = new double[share.blocks()];
            for (int b = 0; b < weights.length; b++) {
                RowBlock block = blocks.block(share.from() + b);
                totals.gappy.or(block.gappy());
                totals.errors |= block.hasErrors();
                for (int row = 0; row < block.rows(); row++) {
                    weights[b] += block.weight(row);
                    totals.counted += block.weight(row) > 0 ? 1 : 0;
                }
            }
            totals.weight = Arrays.stream(weights).sum();
            return totals;
        }

        @Override
        public void add(Totals totals, Totals later) {
            totals.gappy.or(later.gappy);
            totals.weight += later.weight;
            totals.errors |= later.errors;
            totals.counted += later.counted;
        }
    }

    public static RowBlocks of(Rows rows) {
        return Internals.get(rows, RowBlocks.class);
    }

    /** Kept by the runner of {@code encoded}. The weights, if there are any, are one column. */
    public static Rows keep(Source<double[][]> encoded, int dimensions, @Nullable Table weights, Workers workers) {
        return keepBlocks(encoded.derive(new Narrowing(encoded, dimensions)), dimensions, weights, workers);
    }

    static Rows keepBlocks(Source<RowBlock> blocks, int dimensions, @Nullable Table weights, Workers workers) {
        return Internals.make(
                Rows.class,
                new RowBlocks(
                        weights == null ? blocks : blocks.derive(new Weighting(blocks, Blocks.of(weights))),
                        dimensions,
                        workers));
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

    boolean hasErrors() {
        return hasErrors;
    }

    /** The rows whose weight is not 0. */
    public long counted() {
        return counted;
    }

    /** At most {@code limit} rows from all over the source, without those that are blank to the match or weigh nothing. */
    public RowSample pick(int limit, Match match, long seed) {
        return RowPicker.pick(this, limit, match, seed);
    }

    /** Such rows as the match sees them. */
    public RowSample sample(int limit, Match match, long seed) {
        RowSample picked = pick(limit, match, seed);
        if (match.isAngular()) {
            Arrays.setAll(picked.rows(), r -> match.seen(picked.rows()[r]));
        }
        return picked;
    }
}
