package dev.somata.internal.compute.kernel;

import java.util.List;
import java.util.function.Consumer;

/** The map kernels, each with a {@link JitWarmup} of its own. */
final class WarmingMapKernels implements MapKernels {
    private static final int SHORT_FEATURES = 8;
    private static final int SHORT_UNITS = 2 * GROUP;

    private final float[] tile = new float[SHORT_FEATURES * TILE], point = new float[SHORT_FEATURES];
    private final float[] packed = new float[SHORT_UNITS * (SHORT_FEATURES + 1)];
    private final float[] runs = new float[SHORT_UNITS * TILE];
    private final double[] sums = new double[tile.length];
    private final int[] marks = new int[TILE];

    private final JitWarmup<MapKernels> scores = warmup(k -> k.scores(tile, packed, runs));
    private final JitWarmup<MapKernels> leastScores = warmup(k -> k.leastScores(tile, packed, runs));
    private final JitWarmup<MapKernels> squares = warmup(k -> k.differences(tile, packed, false, false, runs));
    private final JitWarmup<MapKernels> gappySquares = warmup(k -> k.differences(tile, packed, false, true, runs));
    private final JitWarmup<MapKernels> absolutes = warmup(k -> k.differences(tile, packed, true, true, runs));
    private final JitWarmup<MapKernels> rank = warmup(k -> k.rank(tile, 0, SHORT_UNITS, runs));
    private final JitWarmup<MapKernels> within = warmup(k -> k.within(tile, 0, SHORT_UNITS, runs, marks));
    private final JitWarmup<MapKernels> distance = warmup(k -> k.squaredDistance(tile, tile, runs));
    private final JitWarmup<MapKernels> distances = warmup(k -> k.squaredDistances(tile, point, runs, 0));
    private final JitWarmup<MapKernels> partial = warmup(k -> {
        k.partialDistances(tile, point, false, runs, 0);
        k.partialDistances(tile, point, true, runs, 0);
    });
    private final JitWarmup<MapKernels> argMin = warmup(k -> k.argMin(tile));
    private final JitWarmup<MapKernels> bell = warmup(k -> {
        for (float period : new float[] {1, Float.POSITIVE_INFINITY}) {
            k.bell(new Plane(tile, tile, period, period), 0, -1, 1, runs, 0, runs.length / 2);
        }
    });
    private final JitWarmup<MapKernels> pull = warmup(k -> k.pull(tile, point, runs, 0, 1, 1, point, runs));
    private final JitWarmup<MapKernels> normalize = warmup(k -> k.normalize(tile, runs));
    private final JitWarmup<MapKernels> splitGaps = warmup(k -> k.splitGaps(runs, 0, TILE));
    private final JitWarmup<MapKernels> addRow = warmup(k -> k.addRow(tile, 2 * TILE - 1, 1, sums, 0));

    private static JitWarmup<MapKernels> warmup(Consumer<MapKernels> shortCall) {
        return new JitWarmup<>(new ScalarMapKernels(), () -> new VectorMapKernels(), shortCall);
    }

    List<JitWarmup<MapKernels>> forEpochs() {
        return List.of(leastScores, distances);
    }

    @Override
    public void scores(float[] tile, float[] packed, float[] out) {
        scores.twin((long) TILE * packed.length).scores(tile, packed, out);
    }

    @Override
    public void leastScores(float[] tile, float[] packed, float[] ranking) {
        leastScores.twin((long) TILE * packed.length).leastScores(tile, packed, ranking);
    }

    @Override
    public void differences(float[] tile, float[] packed, boolean absolute, boolean gaps, float[] out) {
        (absolute ? absolutes : gaps ? gappySquares : squares)
                .twin((long) TILE * packed.length)
                .differences(tile, packed, absolute, gaps, out);
    }

    @Override
    public void rank(float[] values, int firstUnit, int units, float[] ranking) {
        rank.twin(2L * TILE * units).rank(values, firstUnit, units, ranking);
    }

    @Override
    public void within(float[] values, int firstUnit, int units, float[] limits, int[] marks) {
        within.twin(2L * TILE * units).within(values, firstUnit, units, limits, marks);
    }

    @Override
    public float squaredDistance(float[] a, float[] b, float[] spare) {
        return distance.twin(2L * b.length).squaredDistance(a, b, spare);
    }

    @Override
    public void squaredDistances(float[] tile, float[] point, float[] out, int offset) {
        distances.twin((long) TILE * point.length).squaredDistances(tile, point, out, offset);
    }

    @Override
    public void partialDistances(float[] tile, float[] point, boolean absolute, float[] out, int offset) {
        partial.twin(2L * tile.length).partialDistances(tile, point, absolute, out, offset);
    }

    @Override
    public int argMin(float[] values) {
        return argMin.twin(2L * values.length).argMin(values);
    }

    @Override
    public void bell(Plane plane, int centre, float factor, float limit, float[] out, int from, int to) {
        bell.twin(10L * (to - from)).bell(plane, centre, factor, limit, out, from, to);
    }

    @Override
    public void pull(
            float[] tile, float[] point, float[] pulls, int offset, float rate, float keep, float[] next, float[] out) {
        pull.twin(3L * tile.length).pull(tile, point, pulls, offset, rate, keep, next, out);
    }

    @Override
    public void normalize(float[] tile, float[] out) {
        normalize.twin(4L * tile.length).normalize(tile, out);
    }

    @Override
    public void splitGaps(float[] tile, int values, int present) {
        splitGaps.twin(2L * TILE).splitGaps(tile, values, present);
    }

    @Override
    public void addRow(float[] row, int length, double weight, double[] sums, int at) {
        addRow.twin(length).addRow(row, length, weight, sums, at);
    }
}
