package dev.somata.run;

import java.util.function.IntFunction;

/**
 * Rows in fixed-size blocks that can be read again and again, from any thread. All training is passes over a source.
 *
 * @param <B> a block of rows
 */
public interface Source<B> {
    /** The rows in every block but the last. */
    int BLOCK_ROWS = 1024;

    long rows();

    /** Block number {@code index}, which the caller must not change. */
    B block(int index);

    /** A source whose blocks are computed whenever they are asked for. */
    static <B> Source<B> of(long rows, IntFunction<B> blocks) {
        return new Source<>() {
            @Override
            public long rows() {
                return rows;
            }

            @Override
            public B block(int index) {
                return blocks.apply(index);
            }
        };
    }

    default int blocks() {
        return blocksFor(rows());
    }

    default int rowsIn(int block) {
        return (int) Math.min(BLOCK_ROWS, rows() - (long) block * BLOCK_ROWS);
    }

    static int blocksFor(long rows) {
        return Math.toIntExact((rows + BLOCK_ROWS - 1) / BLOCK_ROWS);
    }

    /** Runs a pass. The order of its additions depends on the number of rows alone, never on the workers. */
    default <S> S sum(Pass<B, S> pass, Workers workers) {
        int blocks = blocks();
        int stretch = Math.max(1, Math.min(16, blocks / 48));
        OrderedSum<S> total = new OrderedSum<>(pass, 2 * workers.threads());
        workers.forEach((blocks + stretch - 1) / stretch, (task, worker) -> {
            S part = null;
            try {
                total.awaitRoom(task);
                S statistic = pass.start();
                for (int index = task * stretch; index < Math.min(blocks, (task + 1) * stretch); index++) {
                    pass.add(statistic, block(index), index);
                }
                part = statistic;
            } finally {
                total.add(task, part);
            }
        });
        return total.result();
    }
}
