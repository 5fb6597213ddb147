package dev.somata.bench.harness;

/** How much the heap holds. */
public final class Heap {
    private Heap() {}

    /** After a collection, so that only what is still in use counts. */
    public static double liveMegabytes() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
    }
}
