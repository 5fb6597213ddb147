package dev.somata.bench.shapes;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's rows and input columns, and the side of its square map. Written {@code ROWSxCOLUMNS:SIDE}. */
record Shape(int rows, int columns, int side) {
    static final Shape TINY = new Shape(150, 4, 5);
    static final Shape LONG = new Shape(2_000_000, 2, 5);
    static final Shape LARGE = new Shape(1_000_000, 8, 20);

    /** No vector or block divides any of these. */
    static final Shape ODD = new Shape(20_011, 37, 13);

    static final Shape WIDE = new Shape(10_000, 800, 10);

    /** More columns than rows. */
    static final Shape SHORT = new Shape(300, 800, 7);

    /** Three rows for each unit. */
    static final Shape FINE = new Shape(30_000, 16, 100);

    static final List<Shape> ALL = List.of(TINY, ODD, SHORT, WIDE, FINE, LARGE, LONG);

    private static final Pattern WRITTEN = Pattern.compile("([1-9]\\d{0,8})x([1-9]\\d{0,5}):([1-9]\\d{0,3})");

    static Optional<Shape> parse(String word) {
        Matcher parts = WRITTEN.matcher(word);
        return parts.matches()
                ? Optional.of(new Shape(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    String grid() {
        return side + "x" + side;
    }

    /** Of a Gaussian output function: about the distance between two rows. */
    double width() {
        return Math.sqrt(columns);
    }

    @Override
    public String toString() {
        return rows + "x" + columns + ":" + side;
    }
}
