package dev.somata.report.internal.figure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as people read them, in any locale. */
public final class NumberFormats {
    private NumberFormats() {}

    /** Three significant digits, or all whole ones; a dash for a gap. */
    public static String brief(double value) {
        double size = Math.abs(value);
        return size >= 1000 && size < 1e12 ? whole(Math.round(value)) : significant(value, 3);
    }

    /** As {@link #brief}, with a plus before a value above zero. */
    public static String signed(double value) {
        return (value > 0 ? "+" : "") + brief(value);
    }

    /** At most this many significant digits, with an exponent where zeros would pile up. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return "–";
        }
        BigDecimal rounded =
                BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
        double size = Math.abs(value);
        int exponent = rounded.precision() - rounded.scale() - 1;
        return size >= 1e12 || (size > 0 && size < 1e-4)
                ? rounded.movePointLeft(exponent).toPlainString() + "e" + exponent
                : rounded.toPlainString();
    }

    /** A round number on an axis, such as {@code 0.25}, {@code 2010} or, if {@code terse}, {@code 50k}. */
    static String tick(double value, boolean terse) {
        double size = Math.abs(value);
        if (!terse || size < 1000 || size >= 1e12) {
            return significant(value, 12);
        }
        int thousands = (int) Math.log10(size) / 3;
        return significant(value / Math.pow(1000, thousands), 12) + "kMG".charAt(thousands - 1);
    }

    public static String whole(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** A share that falls short of the whole is never rounded up to it. */
    public static String percent(double share) {
        if (!Double.isFinite(share)) {
            return brief(share);
        }
        return share > 0.9995 && share < 1 ? ">99.9%" : significant(Math.rint(1000 * share) / 10, 4) + "%";
    }
}
