package dev.somata.internal.compute.kernel;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** The row kernels, each with a {@link JitWarmup} of its own. */
final class WarmingRowKernels implements RowKernels {
    private final JitWarmup<RowKernels> distances = warmup((k, s) -> k.squaredDistances(s.pairs, s.two, s.out));
    private final JitWarmup<RowKernels> groupDistances = warmup((k, s) -> k.groupDistances(
            s.pairs,
            new double[][] {s.two, s.two, s.two, s.two},
            new double[][] {s.out, s.out, s.out, s.out},
            0,
            0,
            s.out.length < FEWEST_UNITS ? 0 : s.out.length));
    private final JitWarmup<RowKernels> manhattan =
            warmup((k, s) -> k.squaredManhattanDistances(s.pairs, s.two, s.out));
    private final JitWarmup<RowKernels> least = warmup((k, s) -> k.least(s.some));
    private final JitWarmup<RowKernels> indexOf = warmup((k, s) -> k.indexOf(s.some, k.indexOf(s.some, 2000)));
    private final JitWarmup<RowKernels> exp = warmup((k, s) -> k.scaledExp(s.some, 0, -1, s.out));
    private final JitWarmup<RowKernels> sqrt = warmup((k, s) -> k.sqrt(s.some, s.out));
    private final JitWarmup<RowKernels> multiply = warmup((k, s) -> k.multiply(s.out, 1, s.some));
    private final JitWarmup<RowKernels> divide = warmup((k, s) -> k.divideByRoot(s.out, s.some));
    private final JitWarmup<RowKernels> offsets = warmup((k, s) -> k.offsets(s.some, 1, 1, s.pairs, 0, s.out, 0));
    private final JitWarmup<RowKernels> dot = warmup((k, s) -> k.dot(s.some, 0, s.some, s.some.length));
    private final JitWarmup<RowKernels> threeDots =
            warmup((k, s) -> k.threeDots(new double[][] {s.some, s.some, s.some}, 0, s.some, s.out));
    private final JitWarmup<RowKernels> addScaled = warmup((k, s) -> k.addScaled(s.out, 0, 1, s.some, 0, s.out.length));

    /** Arguments of one length. Some values are zero, and some so large that their exponential is. */
    private record Arguments(double[] some, double[] out, double[] pairs, double[] two) {
        Arguments(int length) {
            this(new double[length], new double[length], new double[2 * length], new double[2]);
            Arrays.setAll(some, i -> i % 3 == 0 ? 0 : 1000 * i);
        }
    }

    /**
     * The JIT leaves out a branch that it has not seen taken, and a call that takes it later undoes the compilation. So the
     * lengths leave every kind of tail, none, and nothing else.
     */
    private static JitWarmup<RowKernels> warmup(BiConsumer<RowKernels, Arguments> call) {
        List<Arguments> all = List.of(new Arguments(3), new Arguments(32), new Arguments(63));
        return new JitWarmup<>(new ScalarRowKernels(), () -> new VectorRowKernels(), twin -> {
            for (Arguments arguments : all) {
                call.accept(twin, arguments);
            }
        });
    }

    List<JitWarmup<RowKernels>> all() {
        return List.of(
                distances,
                groupDistances,
                manhattan,
                least,
                indexOf,
                exp,
                sqrt,
                multiply,
                divide,
                offsets,
                dot,
                threeDots,
                addScaled);
    }

    List<JitWarmup<RowKernels>> forFeatures() {
        return List.of(groupDistances, exp);
    }

    @Override
    public void squaredDistances(double[] prototypes, double[] row, double[] out) {
        distances.twin(prototypes.length).squaredDistances(prototypes, row, out);
    }

    @Override
    public void groupDistances(double[] prototypes, double[][] rows, double[][] outs, int first, int from, int to) {
        groupDistances
                .twin((long) GROUP * (to - from) * rows[first].length)
                .groupDistances(prototypes, rows, outs, first, from, to);
    }

    @Override
    public void squaredManhattanDistances(double[] prototypes, double[] row, double[] out) {
        manhattan.twin(prototypes.length).squaredManhattanDistances(prototypes, row, out);
    }

    @Override
    public double least(double[] values) {
        return least.twin(3L * values.length).least(values);
    }

    @Override
    public int indexOf(double[] values, double value) {
        return indexOf.twin(values.length).indexOf(values, value);
    }

    @Override
    public void scaledExp(double[] values, double shift, double scale, double[] out) {
        exp.twin(8L * values.length).scaledExp(values, shift, scale, out);
    }

    @Override
    public void sqrt(double[] values, double[] out) {
        sqrt.twin(2L * values.length).sqrt(values, out);
    }

    @Override
    public void multiply(double[] values, double scale, double[] factors) {
        multiply.twin(factors.length).multiply(values, scale, factors);
    }

    @Override
    public void divideByRoot(double[] values, double[] squares) {
        divide.twin(4L * squares.length).divideByRoot(values, squares);
    }

    @Override
    public void offsets(
            double[] activity, double scale, double x, double[] prototypes, int from, double[] out, int at) {
        offsets.twin(activity.length).offsets(activity, scale, x, prototypes, from, out, at);
    }

    @Override
    public double dot(double[] a, int from, double[] b, int length) {
        return dot.twin(2L * length).dot(a, from, b, length);
    }

    @Override
    public void addScaled(double[] sum, int at, double scale, double[] values, int from, int length) {
        addScaled.twin(length).addScaled(sum, at, scale, values, from, length);
    }

    @Override
    public void threeDots(double[][] weights, int first, double[] values, double[] out) {
        threeDots.twin(6L * values.length).threeDots(weights, first, values, out);
    }
}
