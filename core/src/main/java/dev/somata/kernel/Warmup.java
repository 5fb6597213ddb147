package dev.somata.kernel;

import java.util.concurrent.locks.LockSupport;

/**
 * Has C2 compile a large vector kernel before real work reaches it. Cold, such a kernel is a hundred times slower and
 * allocates every vector; on long loops it is then compiled once for each loop and once whole, while the waiting threads
 * take the processors from the compiler. Short calls get it compiled once. Thread-safe.
 */
final class Warmup {
    /** A short call takes a few hundred nanoseconds once compiled, and tens of microseconds before. */
    private static final long COMPILED_NANOS = 3_000;

    private static final long PATIENCE_NANOS = 3_000_000_000L;
    private static final long PAUSE_NANOS = 500_000;

    /** Enough calls for the JVM to ask for the compilation. After them, one now and then keeps it wanted. */
    private static final int EAGER_CALLS = 1500;

    private final Runnable shortCall;
    private volatile boolean done;

    Warmup(Runnable shortCall) {
        this.shortCall = shortCall;
    }

    void await() {
        if (!done) {
            run();
        }
    }

    private synchronized void run() {
        long began = System.nanoTime();
        for (int calls = 0; !done; calls++) {
            long before = System.nanoTime();
            shortCall.run();
            done = System.nanoTime() - before < COMPILED_NANOS || before - began > PATIENCE_NANOS;
            if (calls > EAGER_CALLS) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }
}
