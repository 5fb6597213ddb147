package dev.somata.io;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the top of a file says about its records.
 *
 * @param required the fewest cells that a record may have
 * @param header the record that named the columns, if one did; it may come again further down
 * @param unnamed the columns that had no name; they are dropped if they turn out empty
 * @param declared the kinds that the file itself gives
 * @param separator the separator, or 0 in a format that has no choice of one
 * @param mark the decimal mark, if the format fixes it
 */
record Layout(
        List<String> names,
        int required,
        @Nullable Cells header,
        BitSet unnamed,
        Map<Integer, Kind> declared,
        char separator,
        char mark) {

    /** The layout of a format that declares its columns and writes decimal points. */
    static Layout declaring(List<String> names, Map<Integer, Kind> declared) {
        return new Layout(names, names.size(), null, new BitSet(), declared, (char) 0, '.');
    }

    Layout withUnnamed(int column) {
        BitSet more = (BitSet) unnamed.clone();
        more.set(column);
        return new Layout(names, required, header, more, declared, separator, mark);
    }

    /** Whether the record has the right number of cells. Trailing separators do no harm. */
    boolean fits(Cells record) {
        return record.fault() == null
                && record.count() >= required
                && (record.count() <= names.size() || record.extent() <= names.size());
    }

    /** Whether the header may start with a number, as a row does. */
    boolean numericHeader() {
        return header != null && !Character.isLetter(header.initial(0));
    }

    boolean isHeader(Cells record) {
        return header != null && names.size() > 1 && record.hasSameCells(header);
    }

    /** The count of cells that accounts for most of the cells, so that many short titles do not outvote a few rows. */
    static int usualCount(List<Cells> records) {
        Map<Integer, Long> cells = new HashMap<>();
        int usual = 0;
        long most = 0;
        for (Cells record : records) {
            long total = cells.merge(record.count(), (long) record.count(), Long::sum);
            if (total > most) {
                most = total;
                usual = record.count();
            }
        }
        return usual;
    }
}
