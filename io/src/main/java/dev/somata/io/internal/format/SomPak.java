package dev.somata.io.internal.format;

import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.Records;
import dev.somata.io.internal.sheet.Kind;
import dev.somata.io.internal.sheet.Layout;
import dev.somata.io.internal.sheet.Settings;
import dev.somata.io.internal.sheet.Sheet;
import dev.somata.io.internal.text.TextWindow;
import dev.somata.io.internal.text.WordSplitter;
import dev.somata.lattice.Lattice;
import dev.somata.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SOM_PAK's data files: the dimension, then rows of that many numbers, each perhaps followed by labels. */
public final class SomPak {
    private static final Pattern FIRST_LINE = Pattern.compile("[1-9]\\d{0,5}( (hexa|rect)\\b.*)?");
    private static final Pattern CODEBOOK = Pattern.compile("[1-9]\\d{0,5} (hexa|rect) (\\d{1,9}) (\\d{1,9})( .*)?");
    private static final Pattern QUALIFIER = Pattern.compile("(weight|fixed)=.*");

    private SomPak() {}

    /** Many kinds of file end in {@code .dat}, so the first two lines must agree with the format. */
    static boolean starts(String lines) throws IOException {
        Records records = WordSplitter.PLAIN.withoutComments(TextWindow.of(lines));
        Cells first = records.poll();
        Cells second = records.poll();
        if (first == null
                || first.fault() != null
                || !FIRST_LINE.matcher(String.join(" ", first.texts())).matches()) {
            return false;
        }
        if (first.count() > 1 || second == null || second.count() > 1) {
            return first.count() > 1 || second != null;
        }
        // A 1 is the dimension, and not the first cell of a column, if no other cell is written as a whole number.
        return first.text(0).equals("1")
                && Stream.concat(Stream.of(second), records.head().stream())
                        .noneMatch(row -> row.text(0).matches("[-+]?\\d+"));
    }

    /** The lattice in a codebook's first line, which has the columns before the rows. */
    public static Lattice lattice(TextWindow text) throws IOException {
        Cells first = WordSplitter.PLAIN.withoutComments(text).poll();
        Matcher fields = CODEBOOK.matcher(first == null ? "" : String.join(" ", first.texts()));
        if (!fields.matches()) {
            throw new IOException("it does not start as a SOM_PAK codebook does, such as \"4 hexa 12 8 gaussian\"");
        }
        int columns = Integer.parseInt(fields.group(2));
        int rows = Integer.parseInt(fields.group(3));
        return fields.group(1).equals("hexa") ? Lattice.hex(rows, columns) : Lattice.rect(rows, columns);
    }

    static Sheet open(TextWindow text, String name, Settings settings) throws IOException {
        Records records = WordSplitter.PLAIN.records(text);
        List<String> named = List.of();
        int dimension = 0;
        for (Cells line = records.peek();
                line != null && (dimension == 0 || line.initial(0) == '#');
                line = records.peek()) {
            if (line.text(0).equals("#n")) {
                named = line.texts().subList(1, line.count());
            } else if (line.initial(0) != '#') {
                dimension = Integer.parseInt(line.text(0));
            }
            records.poll();
        }
        int numbers = dimension;
        if (numbers == 1) {
            settings.progress.notice(
                    name + ": took the 1 at its top for SOM_PAK's dimension; if it is data, end the name in .txt");
        }
        List<String> names = new ArrayList<>(named.size() == numbers ? named : Table.numbered("x", numbers));
        names.add(names.contains("label") ? "row_label" : "label");
        Map<Integer, Kind> kinds = new HashMap<>();
        IntStream.rangeClosed(0, numbers).forEach(c -> kinds.put(c, c < numbers ? Kind.NUMBER : Kind.TEXT));
        return new Sheet(
                name, Layout.declaring(names, kinds).withUnnamed(numbers), records.map(line -> row(line, numbers)));
    }

    private static @Nullable Cells row(Cells line, int numbers) {
        if (line.initial(0) == '#') {
            return null;
        }
        if (line.count() < numbers || line.fault() != null) {
            return Cells.broken(line.line(), line.text(0), "it does not start with " + numbers + " numbers");
        }
        List<String> texts = line.texts();
        List<String> cells = new ArrayList<>(texts.subList(0, numbers));
        cells.replaceAll(cell -> cell.equals("x") ? "" : cell);
        cells.add(texts.stream()
                .skip(numbers)
                .filter(QUALIFIER.asMatchPredicate().negate())
                .collect(Collectors.joining(" ")));
        return Cells.of(line.line(), cells);
    }
}
