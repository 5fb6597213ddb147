package dev.somata.map;

import static dev.somata.kernel.MapKernels.GROUP;
import static dev.somata.kernel.MapKernels.TILE;

import dev.somata.kernel.MapKernels;
import dev.somata.run.Pass;
import org.jspecify.annotations.Nullable;

/**
 * One batch epoch: finds each row's winner and adds the row to that unit's sums.
 *
 * <p>The search takes one multiplication for each component, because {@code |x - w|^2 = |x|^2 + |w|^2 - 2 w.x}. Gaps fit
 * the same form: a gap counts as 0, and each gappy dimension brings one more feature, 1 where the value is present, whose
 * weight is that dimension's share of {@code |w|^2}.
 */
public final class EpochPass implements Pass<RowBlock, UnitSums> {
    private static final MapKernels KERNELS = MapKernels.ACTIVE;

    /**
     * That form rounds at about 1e-7 of {@code |w|^2}. Squared distances below this share of it, as in tight clusters that
     * lie far apart, need true differences.
     */
    private static final double RESOLUTION = 1e-5;

    private final int units;
    private final int dimensions;
    private final Match match;
    private final int[] gappy;
    private final float[] packed;
    private final float[] origin;
    private final @Nullable Search exact;

    /** @param gappy the dimensions in which rows may have gaps, ascending */
    public EpochPass(Codebook codebook, int[] gappy) {
        this.units = codebook.units();
        this.dimensions = codebook.dimensions();
        this.match = codebook.match();
        this.gappy = gappy.clone();
        this.origin = new float[dimensions];
        this.packed = pack(codebook);
        this.exact = match == Match.MANHATTAN || isTooFine(codebook) ? new Search(codebook) : null;
    }

    private float[] pack(Codebook codebook) {
        int stride = GROUP * (1 + dimensions + gappy.length);
        int groups = (units + GROUP - 1) / GROUP;
        float[] terms = new float[Math.multiplyExact(groups, stride)];
        for (int unit = 0; unit < groups * GROUP; unit++) {
            int at = unit / GROUP * stride + unit % GROUP;
            if (unit >= units) {
                terms[at] = Float.POSITIVE_INFINITY;
                continue;
            }
            double[] prototype = codebook.seen(unit);
            double bias = 0;
            for (int d = 0, g = 0; d < dimensions; d++) {
                double w = prototype[d];
                terms[at + (1 + d) * GROUP] = (float) (-2 * w);
                if (g < gappy.length && gappy[g] == d) {
                    terms[at + (1 + dimensions + g++) * GROUP] = (float) (w * w);
                } else {
                    bias += w * w;
                }
            }
            terms[at] = (float) bias;
        }
        return terms;
    }

    /** Whether a good part of some units from all over the map lie too close to the next for the rounding. */
    private static boolean isTooFine(Codebook codebook) {
        double[] zero = new double[codebook.dimensions()];
        int tried = 0, fine = 0;
        for (int unit = 1; unit < codebook.units(); unit += 1 + codebook.units() / 32, tried++) {
            double step = Match.EUCLIDEAN.distance(codebook.seen(unit), codebook.seen(unit - 1));
            double length = Match.EUCLIDEAN.distance(codebook.seen(unit), zero);
            // Units that no row has won copy a neighbour, and it does not matter which of the copies wins.
            fine += step > 1e-9 * length && step * step < RESOLUTION * length * length ? 1 : 0;
        }
        return 3 * fine > tried;
    }

    @Override
    public UnitSums start() {
        return new UnitSums(units, dimensions, gappy);
    }

    @Override
    public void merge(UnitSums sums, UnitSums later) {
        sums.add(later);
    }

    @Override
    public void add(UnitSums sums, RowBlock block, int index) {
        Ranking ranking = exact == null ? null : exact.rank(block);
        RowBlock seen = block.seen(match);
        Scratch scratch = new Scratch();
        boolean blanks = block.mayHaveBlanks(match);
        for (int t = 0; t < block.tiles(); t++) {
            int first = t * TILE, count = Math.min(TILE, block.rows() - first);
            float[] features = features(block.tile(t), scratch.features);
            if (ranking == null) {
                search(match.isAngular() ? features(seen.tile(t), scratch.seenFeatures) : features, scratch);
            } else {
                copy(ranking, first, count, scratch);
            }
            for (int i = 0; i < count; i++) {
                scratch.weights[i] = blanks && block.isBlank(first + i, match) ? 0 : block.weight(first + i);
            }
            accumulate(sums, features, count, scratch);
        }
    }

    /** The tile with 0 for each gap, followed by the presence of each gappy dimension. */
    private float[] features(float[] tile, float[] out) {
        if (gappy.length == 0) {
            return tile;
        }
        System.arraycopy(tile, 0, out, 0, tile.length);
        for (int g = 0; g < gappy.length; g++) {
            KERNELS.splitGaps(out, gappy[g] * TILE, (dimensions + g) * TILE);
        }
        return out;
    }

    private void search(float[] seen, Scratch scratch) {
        KERNELS.leastScores(seen, packed, scratch.sums, scratch.winners);
        KERNELS.squaredDistances(seen, origin, scratch.squaredLengths, 0);
        for (int i = 0; i < TILE; i++) {
            scratch.sums[i] = Math.abs(scratch.sums[i] + scratch.squaredLengths[i]);
        }
    }

    private static void copy(Ranking ranking, int first, int count, Scratch scratch) {
        for (int i = 0; i < count; i++) {
            boolean blank = ranking.winners()[first + i] == Ranking.NONE;
            scratch.winners[i] = blank ? 0f : (float) ranking.winners()[first + i];
            scratch.sums[i] = blank ? 0f : ranking.sums()[first + i];
        }
    }

    private void accumulate(UnitSums sums, float[] features, int count, Scratch scratch) {
        double[] values = sums.values, weights = scratch.weights;
        int[] starts = scratch.starts;
        int last = sums.width - 1;
        double error = 0, weight = 0;
        for (int i = 0; i < count; i++) {
            starts[i] = (int) scratch.winners[i] * sums.width;
            values[starts[i] + last] += weights[i];
            error += weights[i] * match.distance(scratch.sums[i]);
            weight += weights[i];
        }
        sums.error += error;
        sums.weight += weight;
        KERNELS.addRows(features, count, weights, starts, values);
    }

    /** Room for one tile at a time. */
    private final class Scratch {
        final float[] features = new float[gappy.length == 0 ? 0 : (dimensions + gappy.length) * TILE];
        final float[] seenFeatures = new float[match.isAngular() ? features.length : 0];
        final float[] sums = new float[TILE];
        final float[] winners = new float[TILE];
        final float[] squaredLengths = new float[TILE];
        final double[] weights = new double[TILE];
        final int[] starts = new int[TILE];
    }
}
