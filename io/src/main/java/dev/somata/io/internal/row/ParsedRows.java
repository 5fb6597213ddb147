package dev.somata.io.internal.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows on their way into a table. They are stored by column, as a table is, so that adding them is a plain copy. */
final class ParsedRows {
    /** {@code values[slot][row]}: a number, NaN for a gap, or a text's place among {@code texts}. */
    final double[][] values;

    final List<String> texts = new ArrayList<>();
    long[] lines;
    int count;

    ParsedRows(int slots, int capacity) {
        this.values = new double[slots][capacity];
        this.lines = new long[capacity];
    }

    /** Keeps a text, and gives the value that stands for it. */
    double place(String text) {
        texts.add(text);
        return texts.size() - 1;
    }

    /** Makes sure that row {@code count} can be written. */
    void makeRoom() {
        if (count == lines.length) {
            lines = Arrays.copyOf(lines, 2 * count);
            Arrays.setAll(values, slot -> Arrays.copyOf(values[slot], 2 * count));
        }
    }

    /** Accepts the row that has been written. */
    void endRow(long line) {
        lines[count++] = line;
    }

    double[][] slice(int from, int to) {
        return Arrays.stream(values)
                .map(slot -> Arrays.copyOfRange(slot, from, to))
                .toArray(double[][]::new);
    }

    void clear() {
        texts.clear();
        count = 0;
    }
}
