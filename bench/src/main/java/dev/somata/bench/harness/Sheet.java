package dev.somata.bench.harness;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A Markdown table that prints each row as it comes, under a title and headings that wait for the first. */
public final class Sheet {
    private static final int NARROWEST = 7;

    private final String title;
    private final List<String> headings = new ArrayList<>();
    private boolean begun;

    public Sheet(String title) {
        this.title = title;
    }

    /** A column for cells that are wider than their heading. */
    public Sheet column(String heading, int width) {
        headings.add(padded(heading, width));
        return this;
    }

    public Sheet columns(String... more) {
        Arrays.stream(more).forEach(heading -> column(heading, NARROWEST));
        return this;
    }

    /** A {@code Double} shows three digits, and NaN nothing. */
    public void row(Object... cells) {
        if (!begun) {
            begun = true;
            System.out.println("\n" + title + "\n");
            print(headings.toArray());
            print(headings.stream().map(heading -> "-".repeat(heading.length())).toArray());
        }
        print(cells);
    }

    /** The number to so many significant digits, or nothing for NaN. */
    public static String figure(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "" : String.valueOf(value);
        }
        return new BigDecimal(String.format(Locale.ROOT, "%." + digits + "g", value)).toPlainString();
    }

    private void print(Object[] cells) {
        StringJoiner line = new StringJoiner(" | ", "| ", " |");
        for (int c = 0; c < headings.size(); c++) {
            Object cell = c < cells.length ? cells[c] : "";
            String text = cell instanceof Double number ? figure(number, 3) : cell.toString();
            line.add(padded(text, headings.get(c).length()));
        }
        System.out.println(line);
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}
