package dev.somata.internal.encode;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.compute.Source;
import dev.somata.internal.table.Attributes;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.Dates;
import dev.somata.internal.table.Sample;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the columns pass learned about one column.
 *
 * @param gaps the number of missing cells
 * @param levelCounts for a text column, the rows of each level
 * @param sortedSample a bounded sample of the cells, without gaps
 */
public record ColumnProfile(Column column, Moments moments, long gaps, long[] levelCounts, double[] sortedSample)
        implements Serializable {
    private static final int SAMPLE_ROWS = 2048;
    private static final int TAIL_ROWS = 8;

    /** No measurement is this large, and its square would soon overflow. */
    private static final double LARGEST = 1e140;

    /** Profiles every column in one pass. Infinite and absurdly large cells are refused. */
    public static List<ColumnProfile> of(Table table, Workers workers) {
        ColumnsPass pass = new ColumnsPass(table, Sample.rowNumbers(table.rows(), SAMPLE_ROWS, 0));
        List<ColumnsPass.Tally> tallies = Blocks.of(table).sum(pass, workers);
        ColumnProfile[] profiles = new ColumnProfile[tallies.size()];
        workers.forEach(
                profiles.length, (c, worker) -> profiles[c] = tallies.get(c).profile(table.rows()));
        return List.of(profiles);
    }

    /** Throws, naming the first cell that is infinite or too large to compute with. */
    public static void requireUsable(Table table, Column column, double[] cells, int block) {
        for (int r = 0; r < cells.length; r++) {
            if (!isUsable(cells[r])) {
                throw new DataException(table.name() + ", row " + ((long) block * Source.BLOCK_ROWS + r + 1) + ", "
                        + complaint(column, cells[r]));
            }
        }
    }

    public static boolean isUsable(double cell) {
        return !(Math.abs(cell) > LARGEST);
    }

    public static String complaint(Column column, double cell) {
        return "column \"" + column.name() + "\": " + cell + " is "
                + (Double.isFinite(cell) ? "too large" : "not finite") + "; correct it or leave the cell empty";
    }

    public double min() {
        return moments.count() == 0 ? 0 : moments.min();
    }

    public double max() {
        return moments.count() == 0 ? 0 : moments.max();
    }

    boolean isConstant() {
        return min() == max();
    }

    /** The sample's value with this share of it below. */
    public double quantile(double share) {
        return sortedSample.length == 0
                ? moments.mean()
                : sortedSample[(int) Math.round(share * (sortedSample.length - 1))];
    }

    /** How far the sample's outermost few values lie, on average, beyond the next one. */
    public double tailLength(boolean upper) {
        int count = Math.min(TAIL_ROWS, sortedSample.length / TAIL_ROWS), last = sortedSample.length - 1;
        double length = 0;
        for (int i = 0; i < count; i++) {
            length +=
                    upper ? sortedSample[last - i] - sortedSample[last - count] : sortedSample[count] - sortedSample[i];
        }
        return count == 0 ? 0 : length / count;
    }

    /** The rows of each level that occurs, in the order of the levels' text. */
    public Map<String, Long> levelsSeen() {
        Map<String, Long> seen = new TreeMap<>();
        for (int level = 0; level < levelCounts.length; level++) {
            if (levelCounts[level] > 0) {
                seen.put(column.levels().get(level), levelCounts[level]);
            }
        }
        return seen;
    }

    /** The profiled columns, each text column with the levels that occur, sorted so that row order does not matter. */
    public static Schema schema(List<ColumnProfile> profiles) {
        return new Schema(profiles.stream().map(ColumnProfile::columnOf).toList());
    }

    private static Column columnOf(ColumnProfile profile) {
        if (!profile.column().isText()) {
            // Of its attributes, a model keeps those that say how cells are read.
            Map<String, String> kept = new HashMap<>(profile.column().attributes());
            kept.keySet().retainAll(List.of(Dates.LAYOUT, Attributes.GAP_VALUE));
            return Column.numbers(profile.column().name()).with(kept);
        }
        String name = profile.column().name();
        List<String> levels = List.copyOf(profile.levelsSeen().keySet());
        if (levels.size() > Schema.MOST_LEVELS) {
            throw new DataException(
                    "column \"" + name + "\" has " + levels.size() + " different texts, and the limit is "
                            + Schema.MOST_LEVELS + "; merge the rare ones or leave the column out");
        }
        return Column.text(name, levels);
    }
}
