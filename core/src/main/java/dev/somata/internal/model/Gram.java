package dev.somata.internal.model;

import dev.somata.internal.compute.RowBatch;
import dev.somata.internal.compute.Share;
import dev.somata.internal.compute.Source;
import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The readout's statistic: the weighted sum of outer products of each row's features followed by its targets. So one
 * matrix holds the Gram matrix, the cross-products and the targets' squares. Not thread-safe.
 */
public final class Gram implements Serializable {
    private static final String STAGE = "readout";
    private static final int BLOCKS_AHEAD = 8;

    /** Up to this size, handing features between cores costs more than a matrix for each of them. */
    private static final int MOST_FEATURES_APART = 1300;

    private static final int MOST_BLOCKS_APART = 4;
    private static final int PARTS_PER_THREAD = 4;

    /** Rows whose features stay in a core's cache. */
    private static final int ROWS_APART = 128;

    private final Features features;
    private final int size;
    private final int targets;
    private final SymmetricMatrix sums;

    public Gram(Features features, int targets) {
        this.features = features;
        this.size = features.size();
        this.targets = targets;
        this.sums = new SymmetricMatrix(size + targets);
    }

    public static Gram of(Features features, Examples examples, Workers workers) {
        return of(features, examples.targets()[0].length, examples.inBlocks(), workers, Progress.SILENT);
    }

    /** The pass over a whole source. */
    public static Gram of(Features features, int targets, Source<Examples> source, Workers workers, Progress progress) {
        return source.sum(share -> of(features, targets, source, share), Gram::add, workers, progress);
    }

    private static Gram of(Features features, int targets, Source<Examples> source, Share share) {
        Gram gram = new Gram(features, targets);
        Workers workers = share.workers();
        boolean small = gram.sums.size() <= MOST_FEATURES_APART;
        if (small && share.blocks() == 1) {
            gram.adder(ROWS_APART, Workers.ONE).add(source.block(share.from()));
            return gram;
        }
        int stretch = Math.min(MOST_BLOCKS_APART, Source.stretchFor(source.rows()));
        int wave = small ? stretch * PARTS_PER_THREAD * workers.threads() : BLOCKS_AHEAD;
        Adder adder = gram.adder(small ? 1 : source.rows(), workers);
        Adder[] parts = new Adder[PARTS_PER_THREAD * workers.threads()];
        share.progress().advanced(STAGE, 0, share.blocks());
        for (int first = share.from(); first < share.to(); first += wave) {
            int end = Math.min(share.to(), first + wave);
            if (small) {
                gram.addApart(parts, source, first, end, stretch, workers);
            } else {
                addTogether(adder, source, first, end, workers);
            }
            share.progress().advanced(STAGE, end - share.from(), share.blocks());
        }
        return gram;
    }

    /**
     * A small matrix is summed apart for each stretch of blocks, by one thread, and the parts are added in order.
     *
     * @param parts filled when first needed, and used again
     */
    private void addApart(Adder[] parts, Source<Examples> source, int first, int end, int stretch, Workers workers) {
        int count = (end - first + stretch - 1) / stretch;
        workers.forEach(count, (part, worker) -> {
            if (parts[part] == null) {
                parts[part] = new Gram(features, targets).adder(ROWS_APART, Workers.ONE);
            } else {
                parts[part].gram().sums.clear();
            }
            int from = first + part * stretch;
            for (int index = from; index < Math.min(end, from + stretch); index++) {
                parts[part].add(source.block(index));
            }
        });
        for (int part = 0; part < count; part++) {
            add(parts[part].gram());
        }
    }

    /** A larger matrix exists once. Blocks are encoded ahead by all threads, and added in order. */
    private static void addTogether(Adder adder, Source<Examples> source, int first, int end, Workers workers) {
        Examples[] blocks = new Examples[end - first];
        workers.forEach(blocks.length, (task, worker) -> blocks[task] = source.block(first + task));
        Arrays.stream(blocks).forEach(adder::add);
    }

    /** The heap needed to gather this many Gram matrices and solve with them. */
    public static double bytes(double features, int matrices) {
        return (matrices + 1) * SymmetricMatrix.bytes(features) + features * Source.BLOCK_ROWS * Double.BYTES;
    }

    /** Something that adds rows, with room for up to {@code rows} of them at once; more take turns. */
    public Adder adder(long rows, Workers workers) {
        return new Adder((int) Math.max(1, Math.min(rows, Source.BLOCK_ROWS)), workers);
    }

    /** Adds rows in order. Threads first share the rows to compute features, and then share the tiles of the matrix. */
    public final class Adder {
        private static final int TASK_ROWS = 32;

        private final int room;
        private final Workers workers;
        private final RowBatch batch;
        private final List<Features.Cursor> cursors;

        private Adder(int room, Workers workers) {
            this.room = room;
            this.workers = workers;
            this.batch = new RowBatch(room, sums.size());
            this.cursors = Stream.generate(() -> new Features.Cursor(features, SymmetricMatrix.padded(sums.size())))
                    .limit(workers.threads())
                    .toList();
        }

        private Gram gram() {
            return Gram.this;
        }

        public void add(Examples examples) {
            for (int start = 0; start < examples.size(); start += room) {
                int first = start;
                int count = Math.min(room, examples.size() - first);
                workers.forEach((count + TASK_ROWS - 1) / TASK_ROWS, (task, worker) -> {
                    for (int r = task * TASK_ROWS; r < Math.min(count, (task + 1) * TASK_ROWS); r++) {
                        double[] values = cursors.get(worker).of(examples.rows(), first + r);
                        System.arraycopy(examples.targets()[first + r], 0, values, size, targets);
                        batch.set(r, Math.sqrt(examples.weights()[first + r]), values);
                    }
                });
                batch.addTo(sums, count, workers);
            }
        }
    }

    /** Adds the rows of another Gram matrix of the same features. */
    public void add(Gram other) {
        sums.addScaled(1, other.sums);
    }

    public Features features() {
        return features;
    }

    public int targets() {
        return targets;
    }

    /** The matrix itself: features first, then targets. */
    public SymmetricMatrix sums() {
        return sums;
    }

    /** The mean of a term's part of the diagonal, which is the natural scale of its ridge. Never 0. */
    public double meanDiagonal(int term) {
        double mean = IntStream.range(features.start(term), features.start(term + 1))
                .mapToDouble(feature -> sums.get(feature, feature))
                .average()
                .orElse(0);
        return mean > 0 ? mean : 1;
    }
}
