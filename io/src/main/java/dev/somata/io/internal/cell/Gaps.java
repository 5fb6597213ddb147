package dev.somata.io.internal.cell;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The spellings of a missing value. Immutable. */
public final class Gaps {
    private static final Set<String> ANYWHERE =
            Set.of("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A", "<NA>", "\\N", "NaT");

    /** These are gaps among numbers only: among words, "None" and "Na" are labels. */
    private static final Pattern AMONG_NUMBERS = Pattern.compile(
            "(?i)n[./]?a\\.?|[-+]?nan|null|\\(null\\)|none|nil|missing|#n/a|#nv|[-.:*?\u2013\u2014\u2026]++");

    private final Set<String> named;
    private final double[] numbers;
    private final Set<String> amongWords;

    /** Without the {@code usual} ones, only these spellings and an empty cell are gaps among words. */
    public Gaps(List<String> spellings, boolean usual) {
        amongWords = usual ? ANYWHERE : Set.of("");
        named = spellings.stream().map(String::strip).collect(Collectors.toUnmodifiableSet());
        numbers = named.stream()
                .mapToDouble(text -> Numerals.parse(text, text.contains(",") ? ',' : '.'))
                .filter(Double::isFinite)
                .toArray();
    }

    public boolean isNamed(String text) {
        return named.contains(text);
    }

    public boolean amongWords(String text) {
        return amongWords.contains(text) || named.contains(text);
    }

    public boolean amongNumbers(String text) {
        return ANYWHERE.contains(text)
                || named.contains(text)
                || AMONG_NUMBERS.matcher(text).matches();
    }

    /** Whether the cell is neither a number nor a gap. */
    public boolean isWord(Cells row, int column) {
        return !row.isNumber(column) && !amongWords(row.text(column));
    }

    /** NaN if the user named this number as missing, or else the number. */
    public double filter(double value) {
        for (double number : numbers) {
            if (number == value) {
                return Double.NaN;
            }
        }
        return value;
    }
}
