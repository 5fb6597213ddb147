package dev.somata.internal.dataset;

import dev.somata.internal.compute.Source;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Finds the rows that are copies of each other, exactly or nearly, so that none is tested on by a model that has seen its copy. */
final class Copies {
    /** Copies differ in no column by more than this share of its spread. */
    static final double NEAR = 0.01;
    /** The same in a log, which may well pass a place again. */
    static final double VERY_NEAR = 1e-4;

    private static final int MOST_COMPARED = 256;

    /**
     * A row that comes this often, in number and as a share of the table, is a common case and no accident. New rows will be
     * copies of it too.
     */
    private static final int COMMON_ROWS = 10;

    private static final double COMMON_SHARE = 0.002;

    private Copies() {}

    /** For each row, a random key that its copies share. The keys do not depend on the order of the rows. */
    static long[] keys(Table table, double tolerance, long seed, Workers workers) {
        int count = (int) table.rows();
        double[][][] blocks = new double[Blocks.of(table).blocks()][][];
        workers.forEach(
                blocks.length, (b, worker) -> blocks[b] = Blocks.of(table).block(b));
        double[] units = new double[table.columns().size()];
        workers.forEach(
                units.length,
                (c, worker) -> units[c] = table.columns().get(c).isText() ? 1 : tolerance * spread(blocks, c, count));
        long[] hashes = new long[count];
        double[] sums = new double[count];
        double[][] rows = new double[count][units.length];
        Arrays.fill(hashes, seed);
        workers.forEach(blocks.length, (b, worker) -> {
            for (int c = 0; c < units.length; c++) {
                Column column = table.columns().get(c);
                boolean text = column.isText();
                int r = b * Source.BLOCK_ROWS;
                for (double given : blocks[b][c]) {
                    double cell = text ? 2.0 * column.format(given).hashCode() : given + 0.0;
                    hashes[r] = new SplittableRandom(hashes[r] ^ Double.doubleToLongBits(cell)).nextLong();
                    rows[r][c] = Double.isNaN(cell) ? 1e9 : cell / units[c];
                    sums[r] += rows[r][c];
                    r++;
                }
            }
        });
        int[] order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(r -> sums[r]).thenComparingLong(r -> hashes[r]))
                .mapToInt(r -> r)
                .toArray();
        int[] originals = originals(rows, order, sums), sizes = new int[count];
        Arrays.stream(originals).forEach(original -> sizes[original]++);
        long[] keys = new long[count];
        int[] met = new int[count];
        for (int r : order) {
            int original = originals[r];
            boolean common = sizes[original] >= Math.max(COMMON_ROWS, COMMON_SHARE * count);
            keys[r] = common ? new SplittableRandom(hashes[original] + met[original]++).nextLong() : hashes[original];
        }
        return keys;
    }

    /** The interquartile range, or the whole range if that is 0. Never 0. */
    private static double spread(double[][][] blocks, int column, int rows) {
        double[] sorted = new double[rows];
        for (int b = 0; b < blocks.length; b++) {
            System.arraycopy(blocks[b][column], 0, sorted, b * Source.BLOCK_ROWS, blocks[b][column].length);
        }
        Arrays.sort(sorted);
        int last = sorted.length - 1;
        while (last >= 0 && Double.isNaN(sorted[last])) {
            last--;
        }
        double middle = last < 0 ? 0 : sorted[last - last / 4] - sorted[last / 4];
        return middle > 0 ? middle : last > 0 && sorted[last] > sorted[0] ? sorted[last] - sorted[0] : 1;
    }

    /** Copies have nearly the same sum, so each row is compared only with the originals just before it in that order. */
    private static int[] originals(double[][] rows, int[] order, double[] sums) {
        int[] originals = new int[rows.length], found = new int[rows.length];
        int count = 0;
        for (int r : order) {
            originals[r] = r;
            for (int i = count - 1;
                    i >= Math.max(0, count - MOST_COMPARED) && sums[r] - sums[found[i]] <= rows[r].length;
                    i--) {
                if (areNear(rows[r], rows[found[i]])) {
                    originals[r] = found[i];
                    break;
                }
            }
            if (originals[r] == r) {
                found[count++] = r;
            }
        }
        return originals;
    }

    private static boolean areNear(double[] a, double[] b) {
        for (int c = 0; c < a.length; c++) {
            if (Math.abs(a[c] - b[c]) > 1) {
                return false;
            }
        }
        return true;
    }
}
