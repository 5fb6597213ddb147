package dev.somata.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as people and programs write them. */
final class Numerals {
    /** In place of a decimal mark: only numbers that mean the same under either mark are accepted. */
    static final char NO_MARK = 0;

    /** This many digits fit an unsigned long. */
    private static final int MOST_DIGITS = 19;

    private static final int LARGEST_EXPONENT = 100_000;

    /** The powers that a double holds exactly. */
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private static final int LONGEST_DRESSED = 64;
    private static final Set<String> INFINITIES = Set.of("inf", "+inf", "-inf", "infinity", "+infinity", "-infinity");

    private Numerals() {}

    static double parse(String text, char mark) {
        return text.isEmpty() ? Double.NaN : parse(text.toCharArray(), 0, text.length(), mark);
    }

    /** The number written from {@code from} up to {@code to}, which is not empty, or NaN if it is none. */
    static double parse(char[] text, int from, int to, char mark) {
        // Signs are as good as random, so they are handled by arithmetic: 1 for a minus, or else 0.
        int minus = ((text[from] ^ '-') - 1) >>> 31;
        int first = from + minus + (text[from] == '+' ? 1 : 0);
        long digits = 0;
        int i = first;
        for (; i < to && isDigit(text[i]); i++) {
            digits = 10 * digits + (text[i] - '0');
        }
        int whole = i - first;
        int fraction = 0;
        if (i < to && text[i] == mark && mark != NO_MARK) {
            for (i++; i < to && isDigit(text[i]); i++, fraction++) {
                digits = 10 * digits + (text[i] - '0');
            }
        }
        if (whole + fraction == 0 || text[to - 1] == ',' || (i < to && !isExponent(text, i, to))) {
            return parseDressed(text, from, to, mark);
        }
        int places = i < to ? fraction - exponent(text, i + 1, to) : fraction;
        double size = whole + fraction > MOST_DIGITS || places < 0 || places >= POWERS_OF_TEN.length
                ? Double.NaN
                : divide(digits, POWERS_OF_TEN[places]);
        if (!Double.isNaN(size)) {
            return size * (1 - 2 * minus);
        }
        return mark == ','
                ? JavaDoubleParser.parseDouble(new String(text, from, to - from).replace(',', '.'))
                : JavaDoubleParser.parseDouble(text, from, to - from);
    }

    /**
     * The correctly rounded quotient of an unsigned long, or NaN if it is too near a tie to be sure. The library would
     * do, but takes its slow path for half of the 19-digit numbers that NumPy writes by default.
     */
    private static double divide(long digits, double power) {
        if (digits >>> 53 == 0) {
            return (double) digits / power;
        }
        double high = (double) (digits >>> 11) * 0x1p11;
        double quotient = high / power;
        double correction = (Math.fma(-quotient, power, high) + (double) (digits & 0x7ff)) / power;
        double rounded = quotient + correction * (1 - 1e-12);
        return rounded == quotient + correction * (1 + 1e-12) ? rounded : Double.NaN;
    }

    private static int exponent(char[] text, int from, int to) {
        int size = 0;
        for (int i = isDigit(text[from]) ? from : from + 1; i < to; i++) {
            size = Math.min(LARGEST_EXPONENT, 10 * size + (text[i] - '0'));
        }
        return text[from] == '-' ? -size : size;
    }

    /** Most words are turned away here, before any pattern is tried. */
    private static double parseDressed(char[] text, int from, int to, char mark) {
        if (to - from > LONGEST_DRESSED) {
            return Double.NaN;
        }
        if (Character.isLetter(text[from]) || Character.isLetter(text[to - 1])) {
            return INFINITIES.contains(new String(text, from, to - from).toLowerCase(Locale.ROOT))
                    ? Double.POSITIVE_INFINITY
                    : Double.NaN;
        }
        return Dressed.parse(text, from, to, mark);
    }

    private static boolean isExponent(char[] text, int from, int to) {
        if ((text[from] != 'e' && text[from] != 'E') || !isDigit(text[to - 1])) {
            return false;
        }
        int i = text[from + 1] == '-' || text[from + 1] == '+' ? from + 2 : from + 1;
        while (i < to && isDigit(text[i])) {
            i++;
        }
        return i == to;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** The slow path: thousands marks, currency and percent signs, accountants' negatives, typographic characters. */
    private static final class Dressed {
        private static final Pattern POINT = pattern("[, ']", "\\.");
        private static final Pattern COMMA = pattern("[. ']", ",");
        private static final Pattern NEITHER = pattern("[ ']", "(?!)");

        private Dressed() {}

        private static Pattern pattern(String thousands, String mark) {
            String grouped = "[1-9]\\d{0,2}(?<by>" + thousands + ")(?:\\d{3}\\k<by>)*\\d{3}" + "|[1-9]\\d?(?="
                    + thousands + ")(?:,\\d\\d)+,\\d{3}";
            return Pattern.compile("(?<before>[-+(]?)(?:\\p{Sc} ?(?<after>-?))?(?<whole>" + grouped + "|\\d*)(?:" + mark
                    + "(?<fraction>\\d+))?(?:(?:[eE]|[dD](?=[-+]))(?<exponent>[-+]?\\d{1,4}))?"
                    + "(?<unit> ?[%\\p{Sc}])?(?<last>[-)]?)");
        }

        static double parse(char[] text, int from, int to, char mark) {
            StringBuilder plain = new StringBuilder(to - from);
            for (int i = from; i < to; i++) {
                plain.append(plain(text[i]));
            }
            Matcher parts = (mark == '.' ? POINT : mark == ',' ? COMMA : NEITHER).matcher(plain);
            if (!parts.matches()) {
                return Double.NaN;
            }
            String signs = part(parts, "before") + part(parts, "after") + part(parts, "last");
            String digits = (part(parts, "whole") + part(parts, "fraction")).replaceAll("\\D", "");
            if (digits.isEmpty() || !List.of("", "+", "-", "()").contains(signs)) {
                return Double.NaN;
            }
            int exponent = (parts.group("exponent") == null ? 0 : Integer.parseInt(parts.group("exponent")))
                    - part(parts, "fraction").length()
                    - (part(parts, "unit").endsWith("%") ? 2 : 0);
            double value = JavaDoubleParser.parseDouble(digits + "e" + exponent);
            return signs.isEmpty() || signs.equals("+") ? value : -value;
        }

        private static String part(Matcher parts, String name) {
            return Objects.requireNonNullElse(parts.group(name), "");
        }

        private static char plain(char c) {
            if (c >= 0xff01 && c <= 0xff5e) {
                return (char) (c - 0xff01 + '!');
            }
            if (c == 0x2212 || c == 0x2013) {
                return '-';
            }
            return c == 0x2019 ? '\'' : Character.isSpaceChar(c) ? ' ' : c;
        }
    }
}
