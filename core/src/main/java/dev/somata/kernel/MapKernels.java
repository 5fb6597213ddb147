package dev.somata.kernel;

/**
 * The inner loops of searching and training a map.
 *
 * <p>A <i>tile</i> holds {@link #TILE} vectors side by side, component {@code d} of vector {@code i} at
 * {@code d * TILE + i}, so that no loop has a tail. Arrays with one value for each vector of a tile are
 * {@code TILE} long from their offset. Where a kernel compares, its unit numbers are floats, so that they share a mask
 * with the distances; that is exact up to 2<sup>24</sup>. Ties go to the lower unit.
 */
public interface MapKernels {
    MapKernels ACTIVE = KernelChoice.vector() ? new VectorMapKernels() : new ScalarMapKernels();

    int TILE = 64;

    /** The units that {@link #leastScores} scores at once. */
    int GROUP = 4;

    /**
     * For each row of a tile, the unit with the least {@code bias + weights . row}, and that score.
     *
     * @param packed for each {@link #GROUP} of units, their biases and then their weights, feature by feature
     */
    void leastScores(float[] tile, float[] packed, float[] least, float[] winners);

    /** The squared distance from each vector of a tile to {@code point}. Neither may have gaps. */
    void squaredDistances(float[] tile, float[] point, float[] out, int offset);

    /**
     * As {@link #squaredDistances}, bit for bit, but a NaN on either side adds nothing, and {@code absolute} sums
     * absolute differences in place of squares.
     */
    void partialDistances(float[] tile, float[] point, boolean absolute, float[] out, int offset);

    /**
     * Enters one unit's distances to a tile of rows in those rows' rankings.
     *
     * @param ranking four runs of {@code TILE}: the least distance, its unit, the second least, and its unit
     */
    void rank(float[] distances, int unit, float[] ranking);

    /** The first place of the least of {@code values}, which are whole tiles, not negative and not NaN. */
    int argMin(float[] values);

    /**
     * The squared distances from {@code (x, y)} to the points {@code from} to {@code to}, which are whole tiles, the
     * shorter way round each axis. An axis that does not wrap has an infinite period.
     */
    void planeDistances(
            float[] xs, float[] ys, float x, float y, float periodX, float periodY, float[] out, int from, int to);

    /** Replaces each squared distance {@code s} by {@code exp(factor s)}, or by 0 beyond {@code limit}. */
    void bell(float[] squared, float factor, float limit, int from, int to);

    /** Each vector {@code w} of a tile gains {@code rate pull (point - keep w)}, except where the point has a gap. */
    void pull(float[] tile, float[] point, float[] pulls, int offset, float rate, float keep);

    /** Scales each vector of a tile to length 1, ignoring gaps. A zero vector stays zero. The arrays may be one. */
    void normalize(float[] tile, float[] out);

    /** {@code to[toOffset + i] += weight from[fromOffset + i]} for {@code i} below {@code length}. */
    void addScaled(double[] from, int fromOffset, double weight, double[] to, int toOffset, int length);

    /** Sets the gaps among {@link #TILE} values to 0, and writes 1 for each other value, else 0, at {@code present}. */
    void splitGaps(float[] tile, int values, int present);

    /** Adds {@code weights[i]} times each of a tile's first {@code count} rows to {@code sums}, from {@code starts[i]} on. */
    default void addRows(float[] tile, int count, double[] weights, int[] starts, double[] sums) {
        int features = tile.length / TILE, f = 0;
        for (; f + 3 < features; f += 4) {
            for (int i = 0; i < count; i++) {
                double weight = weights[i];
                int at = starts[i] + f;
                sums[at] += weight * tile[f * TILE + i];
                sums[at + 1] += weight * tile[f * TILE + TILE + i];
                sums[at + 2] += weight * tile[f * TILE + 2 * TILE + i];
                sums[at + 3] += weight * tile[f * TILE + 3 * TILE + i];
            }
        }
        for (; f < features; f++) {
            for (int i = 0; i < count; i++) {
                sums[starts[i] + f] += weights[i] * tile[f * TILE + i];
            }
        }
    }
}
