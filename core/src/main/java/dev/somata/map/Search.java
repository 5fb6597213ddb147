package dev.somata.map;

import static dev.somata.kernel.MapKernels.TILE;

import dev.somata.check.Require;
import dev.somata.kernel.MapKernels;
import java.util.Arrays;

/**
 * Finds the nearest units by their differences from a row, in float32. A row gets the same units alone as in any block, and
 * ties go to the lower unit. Immutable and thread-safe.
 */
public final class Search {
    private static final MapKernels KERNELS = MapKernels.ACTIVE;

    private final Match match;
    private final float[][] prototypes;
    private final UnitTiles unitTiles;

    public Search(Codebook codebook) {
        this.match = codebook.match();
        this.unitTiles = new UnitTiles(codebook.units(), codebook.dimensions(), codebook::seen);
        this.prototypes = new float[codebook.units()][codebook.dimensions()];
        for (int unit = 0; unit < prototypes.length; unit++) {
            for (int d = 0; d < codebook.dimensions(); d++) {
                prototypes[unit][d] = unitTiles.get(unit, d);
            }
        }
    }

    public Ranking rank(RowBlock block) {
        Ranking result = new Ranking(new int[block.rows()], new int[block.rows()], new float[block.rows()]);
        RowBlock seen = block.seen(match);
        float[] sums = new float[TILE];
        float[] ranking = new float[4 * TILE];
        boolean gaps = !block.gappy().isEmpty(), blanks = block.mayHaveBlanks(match);
        for (int t = 0; t < block.tiles(); t++) {
            rank(seen.tile(t), gaps, sums, ranking);
            for (int i = 0, row = t * TILE; i < TILE && row < block.rows(); i++, row++) {
                boolean blank = blanks && seen.isBlank(row, match);
                result.sums()[row] = blank ? Float.NaN : ranking[i];
                result.winners()[row] = blank ? Ranking.NONE : (int) ranking[TILE + i];
                result.runnersUp()[row] = blank ? Ranking.NONE : (int) ranking[3 * TILE + i];
            }
        }
        return result;
    }

    private void rank(float[] tile, boolean gaps, float[] sums, float[] ranking) {
        Arrays.fill(ranking, 0);
        Arrays.fill(ranking, 0, TILE, Float.POSITIVE_INFINITY);
        Arrays.fill(ranking, 2 * TILE, 3 * TILE, Float.POSITIVE_INFINITY);
        for (int unit = 0; unit < prototypes.length; unit++) {
            UnitTiles.compare(tile, prototypes[unit], match, gaps, sums, 0);
            KERNELS.rank(sums, unit, ranking);
        }
    }

    /** The ranking of one row. */
    public Ranking rank(double[] row) {
        float[] sums = new float[unitTiles.lanes()];
        if (!compare(row, sums)) {

            return new Ranking(new int[] {Ranking.NONE}, new int[] {Ranking.NONE}, new float[] {Float.NaN});
        }
        int winner = KERNELS.argMin(sums);
        float least = sums[winner];
        sums[winner] = Float.POSITIVE_INFINITY;
        return new Ranking(new int[] {winner}, new int[] {KERNELS.argMin(sums)}, new float[] {least});
    }

    /** What an output function takes: each unit's squared distance, or {@code 2 - 2 cos}, from a row that has a winner. */
    public double[] squaredDistances(double[] row) {
        float[] sums = new float[unitTiles.lanes()];
        compare(row, sums);
        double[] squared = new double[prototypes.length];
        Arrays.setAll(squared, unit -> match == Match.MANHATTAN ? (double) sums[unit] * sums[unit] : sums[unit]);
        return squared;
    }

    private boolean compare(double[] row, float[] sums) {
        Require.that(row.length == prototypes[0].length, "a row must be as long as a prototype");
        float[] seen = RowBlock.narrow(row);
        if (match.isAngular()) {
            UnitTiles.normalize(seen, new float[seen.length * TILE], seen);
        }
        return unitTiles.compare(seen, match, sums);
    }
}
