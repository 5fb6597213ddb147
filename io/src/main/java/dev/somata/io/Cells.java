package dev.somata.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record of a file, as cells without their padding. A reader refills one instance, so {@link #keep} it to hold it. */
final class Cells {
    static final int MOST = 1_000_000;
    static final String TOO_MANY = "it has more than the limit of 1,000,000 columns";

    private char[] chars;
    private int[] bounds;
    private int count;
    private long line;
    private boolean startsQuoted;
    private boolean kept;
    private @Nullable String fault;

    Cells() {
        this(new char[64], new int[8]);
    }

    private Cells(char[] chars, int[] bounds) {
        this.chars = chars;
        this.bounds = bounds;
    }

    static Cells of(long line, List<String> texts) {
        Cells cells = new Cells();
        cells.start(line);
        texts.forEach(text -> cells.add(text.toCharArray(), 0, text.length(), false));
        cells.kept = true;
        return cells;
    }

    /** A record that could not be split; {@code fault} says why. */
    static Cells broken(long line, String text, String fault) {
        Cells cells = of(line, List.of(text));
        cells.fault = fault;
        return cells;
    }

    void start(long line) {
        this.line = line;
        count = 0;
        fault = null;
    }

    void add(char[] source, int from, int to, boolean quoted) {
        while (from < to && isPadding(source[from])) {
            from++;
        }
        while (from < to && isPadding(source[to - 1])) {
            to--;
        }
        int end = bounds[count] + to - from;
        if (count == 0) {
            startsQuoted = quoted;
        } else if (count == MOST) {
            fault = TOO_MANY;
            return;
        }
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, end + end / 2);
        }
        if (count + 1 == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        System.arraycopy(source, from, chars, bounds[count], to - from);
        bounds[++count] = end;
    }

    private static boolean isPadding(char c) {
        return c <= ' ' || (c >= 0xa0 && (Character.isSpaceChar(c) || c == 0xfeff));
    }

    /** This record in an instance that will not change. */
    Cells keep() {
        if (kept) {
            return this;
        }
        Cells copy = new Cells(Arrays.copyOf(chars, bounds[count]), Arrays.copyOf(bounds, count + 1));
        copy.count = count;
        copy.line = line;
        copy.startsQuoted = startsQuoted;
        copy.fault = fault;
        copy.kept = true;
        return copy;
    }

    long line() {
        return line;
    }

    int count() {
        return count;
    }

    @Nullable
    String fault() {
        return fault;
    }

    boolean startsQuoted() {
        return startsQuoted;
    }

    /** Cells past the last one are empty. */
    boolean isEmpty(int cell) {
        return cell >= count || bounds[cell] == bounds[cell + 1];
    }

    /** The cell with its accents composed, since macOS stores them apart and the two look the same. */
    String text(int cell) {
        if (isEmpty(cell)) {
            return "";
        }
        String text = new String(chars, bounds[cell], bounds[cell + 1] - bounds[cell]);
        for (int i = bounds[cell]; i < bounds[cell + 1]; i++) {
            if (chars[i] >= 0x300) {
                return java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFC);
            }
        }
        return text;
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>(count);
        for (int cell = 0; cell < count; cell++) {
            texts.add(text(cell));
        }
        return texts;
    }

    /** The cell's first character, or 0 if it has none. */
    char initial(int cell) {
        return isEmpty(cell) ? 0 : chars[bounds[cell]];
    }

    /** See {@link Numerals#parse}. */
    double number(int cell, char mark) {
        return isEmpty(cell) ? Double.NaN : Numerals.parse(chars, bounds[cell], bounds[cell + 1], mark);
    }

    /** Whether the cell is a number under either decimal mark. */
    boolean isNumber(int cell) {
        return !Double.isNaN(number(cell, '.')) || !Double.isNaN(number(cell, ','));
    }

    /** How many cells are not empty. */
    int filled() {
        int filled = 0;
        for (int cell = 0; cell < count; cell++) {
            filled += isEmpty(cell) ? 0 : 1;
        }
        return filled;
    }

    /** The count without the empty cells at the end. */
    int extent() {
        int extent = count;
        while (extent > 0 && isEmpty(extent - 1)) {
            extent--;
        }
        return extent;
    }

    /** Whether this is no row at all. A quoted nothing alone on its line is a row: the gap of a one-column table. */
    boolean isBlank() {
        return bounds[count] == 0 && fault == null && !(count == 1 && startsQuoted);
    }

    /** Whether it starts as a comment does. Labels such as {@code #12} and {@code #N/A} do not. */
    boolean isComment() {
        return initial(0) == '#' && (bounds[1] == 1 ? !isEmpty(1) : chars[1] <= ' ' || chars[1] == '#');
    }

    boolean hasSameCells(Cells other) {
        int extent = extent();
        return initial(0) == other.initial(0)
                && extent == other.extent()
                && Arrays.equals(bounds, 0, extent + 1, other.bounds, 0, extent + 1)
                && Arrays.equals(chars, 0, bounds[extent], other.chars, 0, bounds[extent]);
    }
}
