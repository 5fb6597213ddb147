package dev.somata.bench.harness;

import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * Wall-clock times: the best of a first run and of as many more as fill the budget. The peers'
 * {@code timing.py} keeps the same rule.
 *
 * @param budget the seconds to spend on repeats
 * @param tooLong the seconds from which a first run is not repeated
 */
public record Timing(double budget, double tooLong) {
    public static final Timing STEADY = new Timing(3, 8);
    public static final Timing BRISK = new Timing(0.4, 4);
    public static final Timing ONCE = new Timing(0, 0);

    /** The best time, and the first run's result. */
    public record Timed<T>(double seconds, T result) {}

    public <T> Timed<T> of(Supplier<T> job) {
        Timed<T> first = once(job);
        return new Timed<>(improved(first.seconds, () -> once(job).seconds), first.result);
    }

    public double seconds(Supplier<?> job) {
        return of(job).seconds;
    }

    /** For a job that reports its own seconds. */
    public double least(DoubleSupplier job) {
        return improved(job.getAsDouble(), job);
    }

    private double improved(double first, DoubleSupplier job) {
        double best = first;
        for (double spent = 0; first < tooLong && spent < budget; ) {
            double seconds = job.getAsDouble();
            best = Math.min(best, seconds);
            spent += seconds;
        }
        return best;
    }

    private static <T> Timed<T> once(Supplier<T> job) {
        long began = System.nanoTime();
        T result = job.get();
        return new Timed<>((System.nanoTime() - began) / 1e9, result);
    }
}
