package dev.somata.internal.compute.kernel;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves one kernel from its plain twin to its vector twin. Until C2 has compiled it, vector code is a hundred times slower
 * and allocates every vector. So the plain twin begins; once it has met enough work, another thread gets the vector twin
 * compiled by making short calls; and only then does real work reach it. A small job never loads the Vector API. The
 * twins give the same bits, so the moment of the change never shows in a result. Thread-safe.
 *
 * @param <K> the kernel's interface
 */
final class JitWarmup<K> {
    /** About what a plain twin takes. */
    private static final long NANOS_PER_MULTIPLICATION = 2;

    /** A warm-up shorter than this did not wait for the compiler, and says nothing of its pace. */
    private static final long FEWEST_COMPILING_NANOS = 5_000_000;

    /** A short call takes a few hundred nanoseconds once compiled, and tens of microseconds before. */
    private static final long COMPILED_NANOS = 3_000;

    private static final long PATIENCE_NANOS = 2_000_000_000L;

    /** The multiplications that are worth a warm-up: at first, loading the Vector API; then, what the last one took. */
    private static volatile long price = 60_000_000;

    private static final AtomicInteger UNDER_WAY = new AtomicInteger();

    private final K plain;
    private final Supplier<K> vector;
    private final Consumer<K> shortCall;
    private volatile @Nullable K compiled;
    private @Nullable CompletableFuture<K> compiling;
    private long work;

    /** @param shortCall goes round each of the kernel's loops, some tens of times in all */
    JitWarmup(K plain, Supplier<K> vector, Consumer<K> shortCall) {
        this.plain = plain;
        this.vector = vector;
        this.shortCall = shortCall;
    }

    /** The twin for a call of about this many multiplications. */
    K twin(long multiplications) {
        K ready = compiled;
        return ready != null ? ready : meanwhile(multiplications);
    }

    private synchronized K meanwhile(long multiplications) {
        work += multiplications;
        if (work < price) {
            return plain;
        }
        CompletableFuture<K> soon = begin();
        // Work that goes on at such a pace is better off leaving the processors to the compiler.
        return work < price * (1 + UNDER_WAY.get()) ? plain : soon.join();
    }

    /** Begins the change now, and has the first call wait for it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    synchronized void hurry() {
        work = Long.MAX_VALUE / 2;
        begin();
    }

    private CompletableFuture<K> begin() {
        if (compiling == null) {
            UNDER_WAY.incrementAndGet();
            compiling = CompletableFuture.supplyAsync(this::compile, Background.THREAD);
        }
        return compiling;
    }

    private K compile() {
        K twin = LateVectors.load() ? warmed(vector.get()) : plain;
        compiled = twin;
        UNDER_WAY.decrementAndGet();
        return twin;
    }

    private K warmed(K twin) {
        long began = System.nanoTime(), before;
        do {
            before = System.nanoTime();
            shortCall.accept(twin);
        } while (System.nanoTime() - before > COMPILED_NANOS && before - began < PATIENCE_NANOS);
        if (before - began > FEWEST_COMPILING_NANOS) {
            price = (before - began) / NANOS_PER_MULTIPLICATION;
        }
        return twin;
    }

    /** One thread, because kernels that warm up together race to initialize the Vector API's classes. */
    private static final class Background {
        static final Executor THREAD =
                new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = new Thread(task, "somata-warmup");
                    thread.setDaemon(true);
                    return thread;
                });
    }
}
