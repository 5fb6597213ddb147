package dev.somata.lab.memory;

import java.util.SplittableRandom;

/** The series {@code dx/dt = 0.2 x(t-17) / (1 + x(t-17)^10) - 0.1 x}, sampled every 3 time units. */
final class MackeyGlass {
    private static final double TICK = 0.1;
    private static final int DELAY_TICKS = 170;
    private static final int TICKS_A_SAMPLE = 30;

    /** The samples that it takes to reach the attractor. */
    private static final int TRANSIENT = 500;

    private MackeyGlass() {}

    /** Samples that follow a random past. */
    static double[] samples(int count, SplittableRandom random) {
        double[] past = random.doubles(DELAY_TICKS, 0.5, 1.3).toArray();
        double[] samples = new double[count];
        double x = past[DELAY_TICKS - 1];
        for (int sample = -TRANSIENT, oldest = 0; sample < count; sample++) {
            for (int tick = 0; tick < TICKS_A_SAMPLE; tick++, oldest = (oldest + 1) % DELAY_TICKS) {
                double delayed = past[oldest], fifth = delayed * delayed * delayed * delayed * delayed;
                past[oldest] = x;
                x += TICK * (0.2 * delayed / (1 + fifth * fifth) - 0.1 * x);
            }
            samples[Math.max(0, sample)] = x;
        }
        return samples;
    }
}
