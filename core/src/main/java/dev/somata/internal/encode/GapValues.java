package dev.somata.internal.encode;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Names;
import dev.somata.internal.table.Attributes;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the numbers, such as -200, -999 or 99, that people write for a missing value. */
public final class GapValues {

    private static final int FEWEST_REPEATS = 3;
    /** Fewer values than this may be codes or settings, among which none is out of place. */
    private static final int FEWEST_OTHER_VALUES = 8;
    /** An input this many times the others' range beyond them is a fill value, however it is written. */
    private static final double FILL_VALUE_RANGES = 1000;
    /** A negative whole number among positive ones need only lie this share of their range below them. */
    private static final double BELOW_ZERO = 0.05;

    private static final Pattern NINES = Pattern.compile("99+(\\.9+)?");

    private GapValues() {}

    /**
     * The profiles, in which each column with such a number has it as its gap value, and a notice names it.
     *
     * @param targets whether the columns are targets, in which a far value may be the very thing to predict
     */
    public static List<ColumnProfile> masked(
            Table table, List<ColumnProfile> profiles, boolean targets, Workers workers, Progress progress) {
        List<ColumnProfile> masked = new ArrayList<>(profiles);
        Map<String, List<String>> found = new LinkedHashMap<>();
        for (int c = 0; c < profiles.size(); c++) {
            ColumnProfile profile = profiles.get(c);
            Column column = profile.column();
            for (double value :
                    column.isText() || column.isDate() ? new double[0] : new double[] {profile.max(), profile.min()}) {
                if (standsApart(value, profile.sortedSample(), targets)) {
                    Column marked = marked(column, value);
                    ColumnProfile rest = ColumnProfile.of(new Schema(List.of(marked)).bind(table), workers)
                            .get(0);
                    if (rest.gaps() - profile.gaps() >= FEWEST_REPEATS
                            && isFar(value, rest.min(), rest.max(), targets)) {
                        masked.set(c, rest);
                    }
                }
            }
            if (!Double.isNaN(masked.get(c).column().gapValue()) && Double.isNaN(column.gapValue())) {
                found.computeIfAbsent(column.format(masked.get(c).column().gapValue()), value -> new ArrayList<>())
                        .add(column.name());
            }
        }
        found.forEach((value, names) -> progress.notice("took " + value + " for a missing value in "
                + Names.quoted(names) + ": it repeats far outside the other values"));
        return masked;
    }

    public static Column marked(Column column, double gapValue) {
        return column.with(Map.of(Attributes.GAP_VALUE, Double.toString(gapValue)));
    }

    private static boolean standsApart(double value, double[] sorted, boolean targets) {
        int from = 0, to = sorted.length;
        while (from < to && sorted[from] == value) {
            from++;
        }
        while (from < to && sorted[to - 1] == value) {
            to--;
        }
        return from < to
                && isFar(value, sorted[from], sorted[to - 1], targets)
                && Arrays.stream(sorted, from, to)
                                .distinct()
                                .limit(FEWEST_OTHER_VALUES)
                                .count()
                        == FEWEST_OTHER_VALUES;
    }

    /** Zero is never far: a pile of zeros is what was measured. */
    private static boolean isFar(double value, double low, double high, boolean targets) {
        double ranges = Math.max(low - value, value - high) / (high - low);
        boolean negativeWhole = value < 0 && value == Math.rint(value);
        return (negativeWhole && low >= 0 && ranges >= BELOW_ZERO && value < -1)
                || (ranges >= 1
                        && (negativeWhole
                                || NINES.matcher(
                                                Double.toString(Math.abs(value)).replaceFirst("\\.0$", ""))
                                        .matches()))
                || (!targets && value != 0 && ranges >= FILL_VALUE_RANGES);
    }
}
