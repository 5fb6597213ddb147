package dev.somata.io;

import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberOutput;

/**
 * Writes CSV in UTF-8, row by row. Numbers take the shortest form that reads back exactly, gaps are empty cells, and
 * text that a spreadsheet would run as a formula gets a leading apostrophe. Not thread-safe.
 */
public final class CsvWriter implements Flushable {
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+][.,]?\\d[\\d.,]*+([eE][-+]?\\d++)?%?");

    private final OutputStream out;
    private final StringBuilder line = new StringBuilder();
    private int cells;

    /** Writes the header. The caller closes {@code out}. */
    public CsvWriter(OutputStream out, List<String> names) throws IOException {
        this.out = out;
        names.forEach(this::text);
        endRow();
    }

    /** Adds a number to the row; NaN is a gap. */
    public CsvWriter number(double value) {
        appendNumber(nextCell(), value);
        return this;
    }

    /** Adds text to the row; the empty string is a gap. */
    public CsvWriter text(String value) {
        appendText(nextCell(), value);
        return this;
    }

    /** Hands the row to the stream, without flushing that. */
    public CsvWriter endRow() throws IOException {
        endLine(line, 0);
        out.write(line.toString().getBytes(StandardCharsets.UTF_8));
        line.setLength(0);
        cells = 0;
        return this;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    private StringBuilder nextCell() {
        return cells++ == 0 ? line : line.append(',');
    }

    /** The lines of one of a table's blocks. */
    static byte[] format(Verbatim kept, Table table, int index) {
        String[][] copies = kept.names().isEmpty() ? new String[0][] : kept.block(index);
        double[][] block = table.block(index);
        StringBuilder lines = new StringBuilder();
        for (int r = 0; r < table.rowsIn(index); r++) {
            int start = lines.length();
            for (int c = 0; c < copies.length; c++) {
                appendText(c > 0 ? lines.append(',') : lines, copies[c][r]);
            }
            for (int c = 0; c < block.length; c++) {
                Column column = table.columns().get(c);
                if (c + copies.length > 0) {
                    lines.append(',');
                }
                if (column.isText()) {
                    appendText(lines, column.format(block[c][r]));
                } else {
                    appendNumber(lines, block[c][r]);
                }
            }
            endLine(lines, start);
        }
        return lines.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** A row of one gap is written as a quoted nothing, because readers skip an empty line. */
    private static void endLine(StringBuilder lines, int start) {
        lines.append(lines.length() == start ? "\"\"\n" : "\n");
    }

    private static void appendNumber(StringBuilder line, double value) {
        if (value == Math.rint(value) && Math.abs(value) < 1e15) {
            line.append((long) value);
        } else if (!Double.isNaN(value)) {
            line.append(NumberOutput.toString(value, true));
        }
    }

    private static void appendText(StringBuilder line, String value) {
        String text = isFormula(value) ? "'" + value : value;
        if (needsQuotes(text)) {
            line.append('"').append(text.replace("\"", "\"\"")).append('"');
        } else {
            line.append(text);
        }
    }

    private static boolean isFormula(String text) {
        String start = text.stripLeading();
        return !start.isEmpty()
                && ("=+-@".indexOf(start.charAt(0)) >= 0 || "\t\r".indexOf(text.charAt(0)) >= 0)
                && !SIGNED_NUMBER.matcher(text).matches();
    }

    /** Semicolons and tabs count too: a spreadsheet that splits on them would find a formula after one. */
    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (",\"\n\r;\t".indexOf(text.charAt(i)) >= 0) {
                return true;
            }
        }
        return text.startsWith("#");
    }
}
