package dev.somata.kernel;

/**
 * Chooses between the map kernels. Vector code is very slow until C2 has compiled it, so a process begins on the plain twin,
 * and changes over for good once it has met enough work to repay the wait. The twins give the same bits, so the moment of
 * the change never shows in a result. Thread-safe.
 */
public final class MapTwins {
    /** Multiplications that take the plain twin about as long as the vector kernels take to warm up. */
    private static final double WORTH_WARMING = 4e8;

    private static volatile MapKernels current = new ScalarMapKernels();
    private static volatile boolean settled = !KernelChoice.vector();
    private static double work;

    private MapTwins() {}

    public static MapKernels current() {
        return current;
    }

    /** Announces about this many multiplications. */
    public static void expect(double multiplications) {
        if (!settled) {
            count(multiplications);
        }
    }

    /** The vector kernels if this JVM can run them, whatever the work so far. */
    public static MapKernels fastest() {
        expect(WORTH_WARMING);
        return current;
    }

    private static synchronized void count(double multiplications) {
        work += multiplications;
        if (work >= WORTH_WARMING) {
            current = new VectorMapKernels();
            settled = true;
        }
    }
}
