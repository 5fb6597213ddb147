package dev.somata.io.internal.sheet;

import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.Gaps;
import dev.somata.run.Progress;
import dev.somata.table.Table;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Makes a table's {@link Layout}, once {@link HeaderSearch} has found its header or that it has none.
 *
 * @param count the usual number of cells in a row
 * @param used the same without the columns at the end that are always empty
 */
record ColumnNaming(int count, int used, Gaps gaps, Progress progress) {
    private static final String ROW_NAMES = "row_names";

    Layout numbered(char separator, char mark) {
        return new Layout(Table.numbered("x", used), used, null, new BitSet(), Map.of(), separator, mark, true);
    }

    Layout named(String table, Cells header, List<Cells> body, char separator, char mark) throws IOException {
        if (header.fault() != null) {
            throw new IOException("in its header, on line " + header.line() + ", " + header.fault());
        }
        List<String> names = names(header);
        if (names.size() == count - 1 && used == count && startWithRowNames(body)) {
            names.add(0, "");
        }
        int required = names.size();
        while (required > 1 && names.get(required - 1).isEmpty()) {
            required--;
        }
        names = names.subList(0, Math.max(required, Math.min(names.size(), used)));
        BitSet unnamed = new BitSet();
        Map<Integer, Kind> declared = new HashMap<>();
        Set<String> taken = new HashSet<>(names);
        for (int c = 0; c < names.size(); c++) {
            if (names.get(c).isEmpty()) {
                unnamed.set(c);
                String name = c == 0 ? ROW_NAMES : "x" + (c + 1);
                while (!taken.add(name)) {
                    name += "_";
                }
                names.set(c, name);
            }
        }
        if (unnamed.get(0)
                && body.stream().anyMatch(row -> gaps.isWord(row, 0) && row.filled() > 1 && row.count() == count)) {
            declared.put(0, Kind.TEXT);
        }
        int fewest = separator == ' ' ? required : fewestCells(body, required);
        if (fewest < required) {
            progress.notice(table + ": some rows end early, so their last cells are taken as empty");
        }
        return new Layout(List.copyOf(names), fewest, header, unnamed, declared, separator, mark, true);
    }

    /**
     * Some programs leave out the empty cells at the end of a row. That is so if the cells which short rows lack are
     * empty in the whole rows too, or if rows often end early and never in an empty cell. Otherwise a short row is broken.
     */
    private static int fewestCells(List<Cells> body, int names) {
        List<Cells> rows = body.stream()
                .filter(row -> row.filled() > 1 && !row.isComment())
                .toList();
        List<Cells> whole = rows.stream().filter(row -> row.count() >= names).toList();
        int early = rows.size() - whole.size();
        if (early == 0 || whole.isEmpty()) {
            return names;
        }
        boolean habit =
                early >= Math.max(3, rows.size() / 20) && rows.stream().allMatch(row -> row.extent() == row.count());
        return Math.min(
                names,
                habit
                        ? rows.stream().mapToInt(Cells::count).min().orElseThrow()
                        : rows.stream().mapToInt(Cells::extent).max().orElseThrow());
    }

    /** The row's cells, without the comment sign that NumPy puts before a header. */
    List<String> names(Cells row) {
        List<String> names = row.texts();
        if (row.isComment() && names.get(0).equals("#") && names.size() > count) {
            names.remove(0);
        } else if (row.isComment() && names.get(0).matches("# \\S+")) {
            names.set(0, names.get(0).substring(2));
        }
        return names;
    }

    /** R leaves the row names' name out. Anything less than their usual look is taken for a header that is short. */
    private boolean startWithRowNames(List<Cells> body) {
        List<Cells> full = body.stream().filter(row -> row.count() == count).toList();
        boolean counts = full.size() > 2
                && IntStream.range(1, full.size())
                        .allMatch(r ->
                                full.get(r).number(0, '.') == full.get(r - 1).number(0, '.') + 1);
        return full.stream().map(row -> row.text(0)).distinct().count() == full.size()
                && (counts || full.stream().allMatch(row -> row.startsQuoted() || gaps.isWord(row, 0)));
    }
}
