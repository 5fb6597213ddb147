package dev.somata.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberOutput;

/** Lines of CSV in UTF-8, with cells spelled as {@link CsvWriter} says. Reused from line to line. Not thread-safe. */
final class CsvText {
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+][.,]?\\d[\\d.,]*+([eE][-+]?\\d++)?%?");

    /** Every cell is followed by a comma, and the line's last comma becomes its end. */
    private byte[] bytes = new byte[256];

    private int size;
    private int lineStart;

    void number(double value) {
        makeRoom(NumberOutput.MAX_DOUBLE_BYTES + 1);
        if (value == Math.rint(value) && Math.abs(value) < 1e15) {
            size = NumberOutput.outputLong((long) value, bytes, size);
        } else if (!Double.isNaN(value)) {
            size = NumberOutput.outputDouble(value, bytes, size);
        }
        bytes[size++] = ',';
    }

    void text(String value) {
        String safe = isFormula(value) ? "'" + value : value;
        byte[] cell =
                (needsQuotes(safe) ? '"' + safe.replace("\"", "\"\"") + '"' : safe).getBytes(StandardCharsets.UTF_8);
        makeRoom(cell.length + 1);
        System.arraycopy(cell, 0, bytes, size, cell.length);
        size += cell.length;
        bytes[size++] = ',';
    }

    /** A row of one gap is written as a quoted nothing, because readers skip an empty line. */
    void endLine() {
        if (size - lineStart <= 1) {
            makeRoom(3);
            bytes[lineStart] = '"';
            bytes[lineStart + 1] = '"';
            size = lineStart + 3;
        }
        bytes[size - 1] = '\n';
        lineStart = size;
    }

    /** Writes the lines, and starts afresh. */
    void moveTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
        lineStart = 0;
    }

    private void makeRoom(int more) {
        if (bytes.length - size < more) {
            bytes = Arrays.copyOf(bytes, Math.addExact(size + more, size / 2));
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
            char c = text.charAt(i);
            if (c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t') {
                return true;
            }
        }
        return text.startsWith("#");
    }
}
