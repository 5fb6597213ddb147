package dev.somata.io.internal.sheet;

import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.Gaps;
import dev.somata.io.internal.cell.Numerals;
import dev.somata.io.internal.cell.Records;
import dev.somata.run.Progress;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the header among the first records: below any titles, above the first row of data, or nowhere. */
public final class HeaderSearch {
    private static final int COLUMNS_JUDGED = 200;
    private static final int MOST_UNIT_ROWS = 3;

    /** This many numbers do not go in even steps by chance. */
    private static final int LONG_AXIS = 8;

    private static final Pattern UNIT =
            Pattern.compile("|\\(.*\\)|\\[.*]|:?-+:?|[\\p{L}\u00b0%\\p{Sc}]{0,4}[\u00b0%\\p{Sc}\u00b2\u00b3]\\p{L}?"
                    + "|(?!n/a)\\p{L}{1,4}/\\p{L}{1,3}[\\^\\d\u00b2\u00b3]{0,2}"
                    + "|[kcmn\u00b5\u03bcM]?(m|g|s|V|A|W|Wh|Hz|Pa|N|Nm|J|L|l|bar)"
                    + "|deg[CF]?|rad|rpm|ppm|ppb|min|sec|h|K|hPa|dB|psi|lbs?|ft|mph|EUR|USD|GBP");

    private final Settings settings;
    private final Gaps gaps;
    private final List<Cells> rows;

    /** The usual number of cells in a row. */
    private final int count;

    /** The same without the columns at the end that are always empty. */
    private final int used;

    private final int[] numeric;
    private final ColumnNaming naming;

    private HeaderSearch(List<Cells> rows, Settings settings) {
        this.settings = settings;
        this.gaps = new Gaps(settings.missing, true);
        this.rows = rows;
        List<Cells> plain = rows.stream().filter(row -> !row.isComment()).toList();
        this.count = Records.usualCount(plain.isEmpty() ? rows : plain);
        List<Cells> body = plain.stream().filter(row -> row.count() == count).toList();
        this.used = Math.max(1, body.stream().mapToInt(Cells::extent).max().orElse(count));
        this.numeric = IntStream.range(0, Math.min(used, COLUMNS_JUDGED))
                .filter(c -> isNumeric(body, c))
                .toArray();
        this.naming = new ColumnNaming(count, used, gaps, settings.progress);
    }

    /** Takes the titles and the header off {@code records}, judging by their {@code head}. */
    public static Sheet open(
            String name, Records records, List<Cells> head, char separator, char mark, Settings settings)
            throws IOException {
        if (head.stream().anyMatch(row -> Cells.TOO_MANY.equals(row.fault()))) {
            throw new IOException(Cells.TOO_MANY);
        }
        if (head.isEmpty()) {
            throw new IOException("it is empty");
        }
        HeaderSearch search = new HeaderSearch(head, settings);
        int header = search.header();
        int titles = header < 0 ? search.titles() : header;
        int firstData = header < 0 ? titles : search.afterUnits(header + 1);
        if (firstData > 0) {
            records.skipThrough(head.get(firstData - 1).line());
        }
        search.explain(name, titles, header, firstData);
        Layout layout = header < 0
                ? search.naming.numbered(separator, mark)
                : search.naming.named(name, head.get(header), head.subList(firstData, head.size()), separator, mark);
        return new Sheet(name, layout, records);
    }

    private void explain(String name, int titles, int header, int firstData) {
        Progress progress = settings.progress;
        long line = rows.get(titles).line();
        if (rows.subList(0, titles).stream().anyMatch(row -> !row.isComment())) {
            progress.notice(name + ": the table starts on line " + line + "; skipped what is above");
        }
        if (firstData > titles + 1) {
            progress.notice(name + ": skipped the units on line "
                    + rows.get(titles + 1).line()
                    + (firstData > titles + 2 ? " to " + rows.get(firstData - 1).line() : ""));
        }
        if (settings.header == null && header < 0) {
            progress.notice(name + " has no header, so its columns are named x1, x2 and so on; if line " + line
                    + " names them, use header()");
        } else if (settings.header == null && !namesColumns(header)) {
            progress.notice(
                    name + ": took the numbers on line " + line + " for names; if they are data, use header(false)");
        }
    }

    /** The header's place among the rows, or -1. */
    private int header() {
        if (Boolean.FALSE.equals(settings.header)) {
            return -1;
        }
        int firstData = firstData();
        int best = -1;
        int bestMerit = Integer.MIN_VALUE;
        for (int r = 0; r <= firstData && r < rows.size(); r++) {
            boolean inWords = r < firstData && namesColumns(r);
            int merit = inWords ? merit(r) : isAxis(r) ? merit(r) - 2 : Integer.MIN_VALUE;
            if (merit > bestMerit) {
                best = r;
                bestMerit = merit;
            }
        }
        return best >= 0 || settings.header == null ? best : titles();
    }

    /** The first row that is plainly data. Without numbers to tell by, that is the one after the first full row. */
    private int firstData() {
        for (int r = 0; r < rows.size(); r++) {
            Cells row = rows.get(r);
            if (!row.isComment() && row.filled() >= Math.min(used, Math.max(3, used / 2 + 1))) {
                if (numeric.length == 0) {
                    return r + 1;
                }
                if (numbersIn(row) - (wordsIn(row) > 0 ? yearsAmongNames(r) : 0) > wordsIn(row)) {
                    return r;
                }
            }
        }
        return rows.size();
    }

    /** How many rows at the top are titles, in a table without a header. */
    private int titles() {
        int titles = 0;
        while (titles < rows.size() - 1 && isTitle(titles)) {
            titles++;
        }
        return titles;
    }

    private boolean isTitle(int r) {
        Cells row = rows.get(r);
        if (row.isComment()) {
            return naming.names(row).size() != count || row.filled() < used || used == 1;
        }
        if (row.filled() == 1) {
            return gaps.isWord(row, row.extent() - 1) && (used > 2 || (row.count() != count && looksLikePreamble(r)));
        }
        return gaps.isWord(row, 0) && numbersIn(row) < 2 && row.filled() < used - 1 && looksLikePreamble(r);
    }

    private boolean looksLikePreamble(int r) {
        Cells row = rows.get(r);
        return row.initial(0) == '#'
                || row.text(0).contains(":")
                || (r + 1 < rows.size() && rows.get(r + 1).line() > row.line() + 1);
    }

    private boolean namesColumns(int r) {
        Cells row = rows.get(r);
        if (isTitle(r)) {
            return false;
        }
        if (numeric.length == 0) {
            return settings.header != null || !recursBelow(r);
        }
        long words = wordsIn(row);
        return words > numbersIn(row)
                || (words > 0 && yearsAmongNames(r) == numbersIn(row))
                || (words > 1 && words == numbersIn(row))
                || (row.count() < count && numbersIn(row) == 0);
    }

    /** How many of the row's numbers are years that stand above other kinds of number. */
    private long yearsAmongNames(int r) {
        List<Cells> below = rows.subList(r + 1, rows.size());
        return Arrays.stream(numeric)
                .filter(c -> isYear(rows.get(r).number(c, Numerals.NO_MARK))
                        && isRare(below, other -> isYear(other.number(c, Numerals.NO_MARK))))
                .count();
    }

    /** A header names every column differently, except that row names go without. */
    private int merit(int r) {
        Cells row = rows.get(r);
        List<String> names = naming.names(row);
        if (Math.min(names.size(), row.extent()) > count) {
            return -1;
        }
        int distinct = (int)
                names.stream().filter(name -> !gaps.amongWords(name)).distinct().count();
        boolean rowNames = row.isEmpty(0) || (names.size() == count - 1 && count > 2);
        return 2 * Math.min(count, distinct + (rowNames ? 1 : 0)) + (looksLikePreamble(r) ? 0 : 1);
    }

    /** Whether most of the row's words come again in their columns, as labels do and names do not. */
    private boolean recursBelow(int r) {
        Cells row = rows.get(r);
        List<Cells> below = rows.subList(r + 1, rows.size());
        int judged = Math.min(row.count(), COLUMNS_JUDGED);
        long recurring = IntStream.range(0, judged)
                .filter(c -> !row.isEmpty(c)
                        && below.stream()
                                .anyMatch(other ->
                                        other.text(c).equals(row.text(c)) && (used == 1 || !other.hasSameCells(row))))
                .count();
        return 2 * recurring > judged;
    }

    /** Whether the row's numbers name columns: years, wavelengths, or the 0, 1, 2 that pandas gives. */
    private boolean isAxis(int r) {
        Cells row = rows.get(r);
        if (numeric.length > 0 && yearsAmongNames(r) == numeric.length && isRare(rows, this::hasWholeNumber)) {
            return true;
        }
        double[] ticks = ticks(row);
        if (ticks.length < 2 || 2 * ticks.length < numeric.length) {
            return false;
        }
        List<Cells> below = rows.stream()
                .skip(r + 1L)
                .filter(other -> !other.hasSameCells(row))
                .toList();
        if (areYears(ticks)) {
            return isRare(below, other -> areYears(ticks(other)));
        }
        boolean counts = ticks[0] == 0 && ticks[1] == 1 && ticks[ticks.length - 1] == ticks.length - 1;
        if (counts && ticks.length < numeric.length) {
            return isRare(below, other -> numbersIn(other) < numeric.length);
        }
        boolean unlikeData =
                ticks.length >= LONG_AXIS || (counts && ticks.length > 2 && isRare(below, this::hasWholeNumber));
        return unlikeData && isRare(below, other -> ticks(other).length > 0);
    }

    private static boolean isRare(List<Cells> rows, Predicate<Cells> trait) {
        return 2 * rows.stream().filter(trait).count() < rows.size();
    }

    private boolean hasWholeNumber(Cells row) {
        return Arrays.stream(numeric).anyMatch(c -> !Double.isNaN(row.number(c, Numerals.NO_MARK)));
    }

    private static boolean areYears(double[] ticks) {
        return ticks.length > 1 && Arrays.stream(ticks).allMatch(HeaderSearch::isYear);
    }

    private static boolean isYear(double number) {
        return number >= 1800 && number <= 2100 && number == Math.rint(number);
    }

    /** The row's numbers if they go in about even steps, or else none. */
    private double[] ticks(Cells row) {
        double[] ticks = Arrays.stream(numeric)
                .filter(row::isNumber)
                .mapToDouble(c -> row.number(c, row.text(c).contains(",") ? ',' : '.'))
                .toArray();
        for (int i = 1; i < ticks.length; i++) {
            double ratio = (ticks[i] - ticks[i - 1]) / (ticks[1] - ticks[0]);
            if (!(ratio > 0.7 && ratio < 1.4)) {
                return new double[0];
            }
        }
        return ticks;
    }

    /** The first row from {@code r} on that does not describe the columns, as a logger's units and statistics do. */
    private int afterUnits(int r) {
        int first = r;
        while (first < Math.min(rows.size(), r + MOST_UNIT_ROWS) && describesColumns(rows.get(first), first > r)) {
            first++;
        }
        return first;
    }

    private boolean describesColumns(Cells row, boolean belowUnits) {
        long words = Arrays.stream(numeric)
                .filter(c -> gaps.isWord(row, c) && !gaps.amongNumbers(row.text(c)))
                .count();
        return (wordsIn(row) > 0
                        && row.texts().stream()
                                .allMatch(text -> UNIT.matcher(text).matches()))
                || (numbersIn(row) == 0 && words >= Math.max(belowUnits ? 1 : 3, numeric.length / 2));
    }

    private boolean isNumeric(List<Cells> body, int column) {
        int numbers = 0;
        int words = 0;
        for (Cells row : body) {
            if (row.isNumber(column)) {
                numbers++;
            } else if (!gaps.amongNumbers(row.text(column))) {
                words++;
            }
        }
        return numbers > 0 && numbers >= words;
    }

    private long numbersIn(Cells row) {
        return Arrays.stream(numeric).filter(row::isNumber).count();
    }

    private long wordsIn(Cells row) {
        return Arrays.stream(numeric).filter(c -> gaps.isWord(row, c)).count();
    }
}
