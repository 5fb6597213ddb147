package dev.somata.internal.map;

import dev.somata.internal.check.Require;
import dev.somata.internal.compute.Source;
import dev.somata.internal.format.Node;
import dev.somata.map.Codebook;
import dev.somata.map.OnlineMap;
import dev.somata.map.Ranking;
import dev.somata.map.Rows;
import dev.somata.run.Workers;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The online rule at some point of its schedule. Saving and loading at any row changes nothing, and after the schedule's
 * end it goes on at the last rate and radius. Not thread-safe.
 */
public final class OnlineRule {
    /** The blocks whose rows are shuffled together, so that a sorted table does not arrive a region at a time. */
    private static final int WINDOW = 16;

    private static final int FETCHED = 32;

    private final OnlineMap map;
    private final Annealing annealing;
    private long done;

    /** Training that has already taken {@code done} of the annealing's steps. */
    public OnlineRule(Codebook codebook, Annealing annealing, long done) {
        Require.that(done >= 0, "the steps taken cannot be negative");
        this.map = new OnlineMap(codebook);
        this.annealing = annealing;
        this.done = done;
    }

    /** Takes one step, and returns the row's winner from before it. */
    public int learn(float[] row) {
        return learn(row, 1);
    }

    /** A row of weight 2 moves its winner as far as two such rows would. */
    public int learn(float[] row, double weight) {
        return learn(row, weight, null);
    }

    private int learn(float[] row, double weight, float @Nullable [] next) {
        double rate = annealing.rateAt(done);
        double weighted = weight == 1 ? rate : 1 - StrictMath.pow(1 - rate, weight);
        return map.step(row, weighted, annealing.couplingAt(done++), next);
    }

    /** Learns every row once, in a random order, and returns their mean distance from their winners as they came. */
    double epoch(Rows rows, SplittableRandom random) {
        int[] blocks = shuffled(RowBlocks.of(rows).blocks(), random);
        int windows = (blocks.length + WINDOW - 1) / WINDOW;
        Epoch epoch = new Epoch(rows);
        for (int w = 0; w < windows; w++) {
            RowBlock[] open = IntStream.iterate(w, i -> i < blocks.length, i -> i + windows)
                    .mapToObj(i -> RowBlocks.of(rows).block(blocks[i]))
                    .toArray(RowBlock[]::new);
            int stride = (int) Math.min(rows.rows(), Source.BLOCK_ROWS);
            for (int place : shuffled(open.length * stride, random)) {
                epoch.offer(open[place / stride], place % stride);
            }
        }
        epoch.learnWaiting();
        return epoch.placed > 0 ? epoch.error / epoch.placed : 0;
    }

    /** Fetches rows some at a time, so that their cache misses overlap in place of holding up each step. */
    private final class Epoch {
        private final float[][] waiting;
        private final double[] weights = new double[FETCHED];
        private final double meanWeight;
        private int count;
        private double error;
        private double placed;

        Epoch(Rows rows) {
            this.waiting = new float[FETCHED][rows.dimensions()];
            this.meanWeight = rows.totalWeight() / (double) rows.rows();
        }

        void offer(RowBlock block, int row) {
            if (row < block.rows()) {
                block.copy(row, waiting[count]);
                weights[count++] = block.weight(row) / meanWeight;
            }
            if (count == FETCHED) {
                learnWaiting();
            }
        }

        void learnWaiting() {
            Workers.stopIfInterrupted();
            for (int i = 0; i < count; i++) {
                int winner = learn(waiting[i], weights[i], i + 1 < count ? waiting[i + 1] : null);
                if (winner != Ranking.NONE) {
                    error += weights[i] * map.lastDistance(winner);
                    placed += weights[i];
                }
            }
            count = 0;
        }
    }

    /** The numbers below {@code count} in a random order. */
    static int[] shuffled(int count, SplittableRandom random) {
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }

    /** The prototypes as they learn. */
    public OnlineMap map() {
        return map;
    }

    /** The rows learned so far. */
    public long done() {
        return done;
    }

    public Node toNode() {
        return new Node()
                .put("map", Node.of(map.codebook()))
                .put("annealing", annealing.toNode())
                .put("done", done);
    }

    public static OnlineRule from(Node node) {
        return new OnlineRule(
                node.node("map").as(Codebook.class), Annealing.from(node.node("annealing")), node.wholeNumber("done"));
    }
}
