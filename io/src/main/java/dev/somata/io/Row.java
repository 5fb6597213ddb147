package dev.somata.io;

import dev.somata.check.DataException;
import java.util.List;

/** One row of a {@link RowReader}. Columns are counted as in {@link RowReader#names()}. Immutable. */
public final class Row {
    private final String table;
    private final List<String> names;
    private final long line;
    private final List<String> cells;

    Row(String table, List<String> names, long line, List<String> cells) {
        this.table = table;
        this.names = names;
        this.line = line;
        this.cells = cells;
    }

    /** The line on which the row starts, counted from 1. */
    public long line() {
        return line;
    }

    /** The cell as written, without padding; the empty string for a gap. */
    public String text(int column) {
        String text = cells.get(column).strip();
        return text.equals("NA") ? "" : text;
    }

    /** The cell's number, or NaN for a gap. Anything else is a {@link DataException} that names the place. */
    public double number(int column) {
        try {
            return text(column).isEmpty() ? Double.NaN : Double.parseDouble(text(column));
        } catch (NumberFormatException e) {
            throw new DataException(
                    table + ", line " + line + ", column \"" + names.get(column) + "\": \"" + text(column)
                            + "\" is not a number",
                    e);
        }
    }

    /** Whether the cell is a number or a gap. */
    public boolean isNumber(int column) {
        try {
            number(column);
            return true;
        } catch (DataException e) {
            return false;
        }
    }
}
