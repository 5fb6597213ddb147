package dev.somata.bench;

/** Wall-clock times. */
final class Timing {
    private static final double SECONDS_OF_REPEATS = 4;
    private static final int FEWEST_REPEATS = 4;

    private Timing() {}

    static double seconds(Runnable job) {
        long began = System.nanoTime();
        job.run();
        return (System.nanoTime() - began) / 1e9;
    }

    /** The best of several runs, so that the JIT has done its work. */
    static double bestSeconds(Runnable job) {
        double best = Double.POSITIVE_INFINITY;
        double spent = 0;
        for (int runs = 0; runs < FEWEST_REPEATS || spent < SECONDS_OF_REPEATS; runs++) {
            double seconds = seconds(job);
            best = Math.min(best, seconds);
            spent += seconds;
        }
        return best;
    }
}
