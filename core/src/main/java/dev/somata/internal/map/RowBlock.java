package dev.somata.internal.map;

import static dev.somata.internal.compute.kernel.MapKernels.TILE;

import dev.somata.check.DataException;
import dev.somata.internal.check.Require;
import dev.somata.internal.compute.BlockStore;
import dev.somata.internal.compute.kernel.MapKernels;
import dev.somata.map.Match;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Up to 1,024 rows as float32, in the kernels' tiles, with NaN for a gap. Immutable. */
public final class RowBlock implements Serializable {
    /** The squares of values up to this can be added up in float32. */
    public static final double LARGEST = 1e17;

    /** The bits of a double that a float has room for. */
    private static final long FLOAT_BITS = -1L << 29;

    private static final double[] UNWEIGHTED = {};

    private final int rows;
    private final float[][] tiles;
    private final double[] weights;
    private final BitSet gappy;

    /** The number of gaps in each row; empty if there are none. */
    private final int[] gaps;

    /** For each value, one over its squared measurement error, in tiles; empty if there are none. */
    private final float[][] precisions;

    /** Only saves work; a thread that misses another's write finds the same again. */
    transient BallCover.@Nullable Located located;

    private RowBlock(int rows, float[][] tiles, float[][] precisions, double[] weights, BitSet gappy) {
        this(rows, tiles, precisions, weights, gappy, new int[gappy.isEmpty() ? 0 : rows]);
        gappy.stream().forEach(d -> {
            for (int row = 0; row < rows; row++) {
                gaps[row] += Float.isNaN(get(row, d)) ? 1 : 0;
            }
        });
    }

    private RowBlock(int rows, float[][] tiles, float[][] precisions, double[] weights, BitSet gappy, int[] gaps) {
        this.precisions = precisions;
        this.gaps = gaps;
        this.rows = rows;
        this.tiles = tiles;
        this.weights = weights;
        this.gappy = gappy;
    }

    /** Narrows {@code values[dimension][row]}. Every row has weight 1. */
    public static RowBlock of(double[][] values) {
        int rows = values[0].length;
        float[][] tiles = new float[tilesFor(rows)][Math.multiplyExact(values.length, TILE)];
        BitSet gappy = new BitSet();
        for (int d = 0; d < values.length; d++) {
            boolean plain = true;
            for (int t = 0; t < tiles.length; t++) {
                plain &= narrow(values[d], t * TILE, Math.min(TILE, rows - t * TILE), tiles[t], d * TILE);
            }
            if (!plain) {
                Arrays.stream(values[d]).forEach(RowBlock::requireInRange);
                gappy.set(d);
            }
        }
        return new RowBlock(rows, tiles, new float[0][], UNWEIGHTED, gappy);
    }

    /** Returns whether every value is present and in range. */
    private static boolean narrow(double[] values, int from, int count, float[] tile, int to) {
        boolean plain = true;
        for (int i = 0; i < count; i++) {
            tile[to + i] = narrow(values[from + i]);
            plain &= Math.abs(values[from + i]) <= LARGEST;
        }
        return plain;
    }

    /** One row as a block would hold it. */
    public static float[] narrow(double[] row) {
        float[] narrowed = new float[row.length];
        for (int d = 0; d < row.length; d++) {
            requireInRange(row[d]);
            narrowed[d] = narrow(row[d]);
        }
        return narrowed;
    }

    /** Rounds toward zero, so that centred rows, and with them the prototypes, stay within the data's range. */
    private static float narrow(double value) {
        return (float) Double.longBitsToDouble(Double.doubleToRawLongBits(value) & FLOAT_BITS);
    }

    private static void requireInRange(double value) {
        if (Math.abs(value) > LARGEST) {
            throw new DataException(
                    "a value comes to " + value + " after scaling, and a map's limit is 1e17; correct or remove it");
        }
    }

    /** These rows, matched by chi-squared with {@code 1 / error^2}, {@code [dimension][row]}. */
    RowBlock withPrecisions(double[][] values) {
        return new RowBlock(rows, tiles, of(values).tiles, weights, gappy, gaps);
    }

    public boolean hasErrors() {
        return precisions.length > 0;
    }

    float[] precisions(int tile) {
        return precisions[tile];
    }

    RowBlock weighted(double[] rowWeights) {
        Require.that(rowWeights.length == rows, "a block needs one weight for each row");
        for (double weight : rowWeights) {
            if (!(weight >= 0 && weight < Double.POSITIVE_INFINITY)) {
                throw new DataException("a row's weight must be zero or a positive number, not " + weight);
            }
        }
        return new RowBlock(rows, tiles, precisions, rowWeights.clone(), gappy, gaps);
    }

    /** The block as a match sees it: with rows of length 1 if it is angular. */
    public RowBlock seen(Match match) {
        if (!match.isAngular()) {
            return this;
        }
        float[][] normalized = new float[tiles.length][tiles[0].length];
        for (int t = 0; t < tiles.length; t++) {
            MapKernels.ACTIVE.normalize(tiles[t], normalized[t]);
        }
        return new RowBlock(rows, normalized, precisions, weights, gappy, gaps);
    }

    /** Adds to {@code moments}, for each dimension in turn: the weight present, the weighted sum, and that of squares. */
    public void addMoments(double[] rowWeights, double[] moments) {
        for (int t = 0; t < tiles.length; t++) {
            float[] tile = tiles[t];
            int count = Math.min(TILE, rows - t * TILE);
            for (int d = 0; d < tile.length / TILE; d++) {
                double present = 0, sum = 0, squares = 0;
                for (int i = 0; i < count; i++) {
                    double value = tile[d * TILE + i], weight = rowWeights[t * TILE + i];
                    if (!Double.isNaN(value)) {
                        present += weight;
                        sum += weight * value;
                        squares += weight * value * value;
                    }
                }
                moments[3 * d] += present;
                moments[3 * d + 1] += sum;
                moments[3 * d + 2] += squares;
            }
        }
    }

    public static int tilesFor(int vectors) {
        return (vectors + TILE - 1) / TILE;
    }

    public int rows() {
        return rows;
    }

    public int dimensions() {
        return tiles[0].length / TILE;
    }

    public double weight(int row) {
        return weights.length == 0 ? 1 : weights[row];
    }

    public float get(int row, int dimension) {
        return tiles[row / TILE][dimension * TILE + row % TILE];
    }

    /** Copies one row into {@code out}. */
    public void copy(int row, float[] out) {
        float[] tile = tiles[row / TILE];
        for (int d = 0; d < out.length; d++) {
            out[d] = tile[d * TILE + row % TILE];
        }
    }

    public double[] row(int row) {
        double[] values = new double[dimensions()];
        float[] tile = tiles[row / TILE];
        for (int d = 0; d < values.length; d++) {
            values[d] = tile[d * TILE + row % TILE];
        }
        return values;
    }

    /** Whether a match has nothing to go by: the row is all gaps or, for an angular match, has no direction. */
    boolean isBlank(int row, Match match) {
        if (!match.isAngular()) {
            return gaps.length > 0 && gaps[row] == dimensions();
        }
        for (int d = 0; d < dimensions(); d++) {
            if (tells(get(row, d), match)) {
                return false;
            }
        }
        return true;
    }

    /** The row's weight, or 0 if it is blank. */
    double weight(int row, Match match) {
        return isBlank(row, match) ? 0 : weight(row);
    }

    /** The share of the dimensions in which a row has a value. */
    public double present(int row) {
        return gaps.length == 0 ? 1 : 1 - (double) gaps[row] / dimensions();
    }

    int gapsIn(int row) {
        return gaps.length == 0 ? 0 : gaps[row];
    }

    /** Copies one row into a lane of another tile. */
    void copy(int row, float[] toTile, int lane) {
        float[] tile = tiles[row / TILE];
        for (int at = 0, from = row % TILE; at < tile.length; at += TILE) {
            toTile[at + lane] = tile[at + from];
        }
    }

    static boolean tells(float component, Match match) {
        return !Float.isNaN(component) && (component != 0 || !match.isAngular());
    }

    int tiles() {
        return tiles.length;
    }

    /** A tile, which must not be changed. Rows past the last are zero. */
    float[] tile(int index) {
        return tiles[index];
    }

    /** The dimensions that have a gap in this block; not to be changed. */
    BitSet gappy() {
        return gappy;
    }

    record Codec(int dimensions) implements BlockStore.Codec<RowBlock> {
        @Override
        public int bytes(RowBlock block) {
            long values = (long) (block.tiles.length + block.precisions.length) * dimensions * TILE * Float.BYTES;
            return Math.toIntExact(3 * Integer.BYTES
                    + values
                    + (long) block.weights.length * Double.BYTES
                    + block.gappy.toByteArray().length);
        }

        @Override
        public void write(RowBlock block, ByteBuffer out) {
            out.putInt(block.rows).putInt(block.precisions.length).putInt(block.weights.length);
            for (double weight : block.weights) {
                out.putDouble(weight);
            }
            for (float[][] tiles : List.of(block.tiles, block.precisions)) {
                for (float[] tile : tiles) {
                    out.asFloatBuffer().put(tile);
                    out.position(out.position() + tile.length * Float.BYTES);
                }
            }
            out.put(block.gappy.toByteArray());
        }

        @Override
        public RowBlock read(ByteBuffer in) {
            int rows = in.getInt();
            float[][] precisions = new float[in.getInt()][dimensions * TILE];
            double[] weights = new double[in.getInt()];
            Arrays.setAll(weights, row -> in.getDouble());
            float[][] tiles = new float[tilesFor(rows)][dimensions * TILE];
            for (float[][] part : List.of(tiles, precisions)) {
                for (float[] tile : part) {
                    in.asFloatBuffer().get(tile);
                    in.position(in.position() + tile.length * Float.BYTES);
                }
            }
            return new RowBlock(rows, tiles, precisions, weights, BitSet.valueOf(in));
        }
    }
}
