package dev.somata.io;

import dev.somata.check.DataException;
import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.row.RowParser;

/** One row of a {@link RowReader}. Columns are counted as in {@link RowReader#names()}. Immutable. */
public final class Row {
    private final Cells cells;
    private final RowParser parser;
    private final int[] columns;

    Row(Cells cells, RowParser parser, int[] columns) {
        this.cells = cells;
        this.parser = parser;
        this.columns = columns;
    }

    /** The line on which the row starts, counted from 1. */
    public long line() {
        return cells.line();
    }

    /** The cell as written, without padding; the empty string for a gap. */
    public String text(int column) {
        String text = cells.text(columns[column]);
        return parser.gaps.amongWords(text) ? "" : text;
    }

    /** The cell's number, or NaN for a gap. Anything else is a {@link DataException} that names the place. */
    public double number(int column) {
        double value = parser.number(cells, columns[column]);
        if (Double.isInfinite(value)) {
            throw parser.problem(cells, columns[column]).error();
        }
        return value;
    }

    /** Whether the cell is a number or a gap. */
    public boolean isNumber(int column) {
        return !Double.isInfinite(parser.number(cells, columns[column]));
    }
}
