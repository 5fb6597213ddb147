package dev.somata.bench.harness;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** How much the heap holds. */
public final class Heap {
    private Heap() {}

    /** After a collection, so that only what is still in use counts. */
    public static double liveMegabytes() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
    }

    /** The most that is in use while a job runs. It collects five times a second, so the job's time means nothing. */
    public static double mostLiveMegabytes(Supplier<?> job) {
        CompletableFuture<?> running = CompletableFuture.supplyAsync(job);
        double most = 0;
        while (!running.isDone()) {
            LockSupport.parkNanos(200_000_000);
            most = Math.max(most, liveMegabytes());
        }
        running.join();
        return most;
    }
}
