package dev.somata.io;

import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Writes CSV in UTF-8, row by row. Numbers take the shortest form that reads back exactly, gaps are empty cells, and
 * text that a spreadsheet would run as a formula gets a leading apostrophe. Not thread-safe.
 */
public final class CsvWriter implements Flushable {
    private final OutputStream out;
    private final CsvText line = new CsvText();

    /** Writes the header. The caller closes {@code out}. */
    public CsvWriter(OutputStream out, List<String> names) throws IOException {
        this.out = out;
        names.forEach(this::text);
        endRow();
    }

    /** Adds a number to the row; NaN is a gap. */
    public CsvWriter number(double value) {
        line.number(value);
        return this;
    }

    /** Adds text to the row; the empty string is a gap. */
    public CsvWriter text(String value) {
        line.text(value);
        return this;
    }

    /** Hands the row to the stream, without flushing that. */
    public CsvWriter endRow() throws IOException {
        line.endLine();
        line.moveTo(out);
        return this;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
