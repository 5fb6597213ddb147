package dev.somata.bench;

import dev.somata.lattice.Lattice;
import dev.somata.lattice.Neighbourhood;
import dev.somata.map.Annealing;
import dev.somata.map.Codebook;
import dev.somata.map.Decay;
import dev.somata.map.OnlineTraining;
import dev.somata.map.Schedule;
import dev.somata.sequence.Context;
import dev.somata.sequence.Memory;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Times a merge map's training step beside a plain online step on the same rows. It takes no arguments. */
public final class SequenceBench {
    private static final int STEPS = 100_000;
    private static final int REPEATS = 7;

    private SequenceBench() {}

    public static void main(String[] arguments) {
        for (int[] size : new int[][] {{10, 1}, {20, 7}, {30, 34}}) {
            int side = size[0], inputs = size[1];
            double plain = Double.POSITIVE_INFINITY, merge = plain, gamma = plain;
            for (int repeat = 0; repeat < REPEATS; repeat++) {
                plain = Math.min(plain, microseconds(side, inputs, 0));
                merge = Math.min(merge, microseconds(side, inputs, 1));
                gamma = Math.min(gamma, microseconds(side, inputs, 4));
            }
            System.out.printf(
                    Locale.ROOT,
                    "%dx%d on %d inputs: plain %.2f us a step, merge %.2f us (%.1f times), depth 4 %.2f us (%.1f times)%n",
                    side,
                    side,
                    inputs,
                    plain,
                    merge,
                    merge / plain,
                    gamma,
                    gamma / plain);
        }
    }

    /** In this thread's processor time, which other work on the machine disturbs less than the clock. */
    private static double microseconds(int side, int inputs, int depth) {
        SplittableRandom random = new SplittableRandom(1);
        float[][] rows = new float[1024][inputs];
        for (float[] row : rows) {
            for (int d = 0; d < inputs; d++) {
                row[d] = random.nextFloat();
            }
        }
        double[][] start = Stream.generate(
                        () -> random.doubles(inputs * (depth + 1L)).toArray())
                .limit((long) side * side)
                .toArray(double[][]::new);
        Schedule radius = new Schedule(side / 2.0, 0.2, Decay.EXPONENTIAL);
        OnlineTraining training = new OnlineTraining(
                Codebook.of(Lattice.rect(side, side), start),
                new Annealing(Neighbourhood.GAUSSIAN, radius, radius, new Schedule(0.2, 0.02, Decay.LINEAR), STEPS),
                0);
        Context context = depth == 0 ? null : new Context(Memory.gamma(depth), inputs);
        java.lang.management.ThreadMXBean clock = java.lang.management.ManagementFactory.getThreadMXBean();
        long began = clock.getCurrentThreadCpuTime();
        for (int step = 0; step < STEPS; step++) {
            float[] row = rows[step % rows.length];
            if (context == null) {
                training.learn(row);
            } else {
                context.follow(training.map(), training.learn(context.with(row, 0)));
            }
        }
        return (double) (clock.getCurrentThreadCpuTime() - began) / 1e3 / STEPS;
    }
}
