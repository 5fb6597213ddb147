package dev.somata.table;

import static dev.somata.internal.compute.Source.BLOCK_ROWS;

import dev.somata.check.DataException;
import dev.somata.internal.check.Names;
import dev.somata.internal.compute.Source;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.SparseCells;
import dev.somata.internal.table.TableBuilder;
import dev.somata.run.Workers;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named columns of equal length, coded as {@link Column} says. Immutable and thread-safe.
 */
public final class Table implements Serializable {
    private final String name;
    private final List<Column> columns;
    private final long rows;
    private final Source<double[][]> blocks;
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byKey = new HashMap<>();

    /**
     * A table over blocks that come from {@code blocks} whenever they are asked for. Each is {@code block[column][row]},
     * and all but the last have 1,024 rows.
     *
     * @param name what errors call the table, such as its file's name
     */
    public Table(String name, List<Column> columns, long rows, IntFunction<double[][]> blocks) {
        this(name, columns, Source.of(rows, blocks));
    }

    /** A table over a source's blocks, wherever those are. */
    Table(String name, List<Column> columns, Source<double[][]> blocks) {
        this.name = name;
        this.columns = List.copyOf(columns);
        this.rows = blocks.rows();
        this.blocks = blocks;
        for (int c = 0; c < columns.size(); c++) {
            String column = columns.get(c).name();
            if (byName.put(column, c) != null) {
                throw new DataException(name + " has two columns named \"" + column + "\"; rename one");
            }
            byKey.merge(key(column), c, (first, second) -> -1);
        }
    }

    /** A view of {@code rows} as columns {@code x1}, {@code x2} and so on. Do not change them while it is in use. */
    public static Table of(double[][] rows) {
        return of(numbered("x", rows.length == 0 ? 0 : rows[0].length), rows);
    }

    /** A view of {@code rows} under these names. Do not change the rows while it is in use. */
    public static Table of(List<String> names, double[][] rows) {
        return of(rows, names.stream().map(Column::numbers).toList());
    }

    /** A view of {@code rows} that are coded as {@code columns} say. Do not change the rows while it is in use. */
    public static Table of(double[][] rows, List<Column> columns) {
        return new Table("the table", columns, rows.length, index -> blockOf(rows, index * BLOCK_ROWS, columns.size()));
    }

    /** A copy of rows that are made one at a time. They move to a temporary file if they outgrow the heap. */
    public static Table of(String name, List<Column> columns, Stream<double[]> rows) {
        TableBuilder table = new TableBuilder(columns.size());
        rows.forEachOrdered(row -> {
            if (row.length != columns.size()) {
                throw new DataException(
                        "row " + (table.rows() + 1) + " has " + row.length + " values, not " + columns.size());
            }
            Workers.stopIfInterrupted();
            table.add(row);
        });
        return table.build(name, columns);
    }

    private static double[][] blockOf(double[][] rows, int first, int width) {
        int count = Math.min(BLOCK_ROWS, rows.length - first);
        for (int r = first; r < first + count; r++) {
            if (rows[r].length != width) {
                throw new DataException("row " + (r + 1) + " has " + rows[r].length + " values, not " + width);
            }
        }
        return Blocks.transposed(Arrays.copyOfRange(rows, first, first + count), width);
    }

    /** A table of one numeric column, holding a copy of {@code values}. */
    public static Table ofNumbers(String name, double... values) {
        return ofCells(Column.numbers(name), values.clone());
    }

    /** A table of one text column. Null and the empty string are gaps. */
    public static Table ofText(String name, @Nullable String... values) {
        Map<String, Integer> levels = new LinkedHashMap<>();
        double[] cells = new double[values.length];
        for (int r = 0; r < cells.length; r++) {
            String value = values[r];
            cells[r] =
                    value == null || value.isEmpty() ? Double.NaN : levels.computeIfAbsent(value, v -> levels.size());
        }
        return ofCells(Column.text(name, List.copyOf(levels.keySet())), cells);
    }

    private static Table ofCells(Column column, double[] cells) {
        return new Table("the table", List.of(column), cells.length, index -> new double[][] {
            Arrays.copyOfRange(cells, index * BLOCK_ROWS, Math.min(cells.length, (index + 1) * BLOCK_ROWS))
        });
    }

    /** Names for columns that have none: the prefix followed by 1, 2 and so on. */
    public static List<String> numbered(String prefix, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> prefix + i).toList();
    }

    public String name() {
        return name;
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    public long rows() {
        return rows;
    }

    Source<double[][]> blocks() {
        return blocks;
    }

    /** The column of this name, or else the only one that differs in case, padding or what joins its words, or else -1. */
    public int find(String column) {
        Integer exact = byName.get(column);
        return exact != null ? exact : byKey.getOrDefault(key(column), -1);
    }

    /** R and databases turn the spaces in a name into dots or underscores. */
    private static String key(String column) {
        return Names.key(column).replace('_', ' ').replace('.', ' ');
    }

    /** As {@link #find}, but an unknown name is an error that suggests the nearest. */
    public int indexOf(String column) {
        int index = find(column);
        if (index < 0) {
            throw new DataException(name + " has no column \"" + column + "\"; " + Names.hint(column, names()));
        }
        return index;
    }

    /** The names that these stand for. In one that is no column, {@code *} stands for any letters and {@code ?} for one. */
    public List<String> matching(List<String> patterns) {
        return patterns.stream()
                .flatMap(pattern -> {
                    Pattern glob = find(pattern) < 0 ? Names.glob(pattern) : null;
                    List<String> found = glob == null
                            ? List.of()
                            : names().stream().filter(glob.asMatchPredicate()).toList();
                    return found.isEmpty() ? Stream.of(pattern) : found.stream();
                })
                .toList();
    }

    public Column column(String column) {
        return columns.get(indexOf(column));
    }

    /** A copy of one column's cells. */
    public double[] numbers(String column) {
        return select(List.of(column)).toColumns()[0];
    }

    /** A copy of all cells, {@code [column][row]}. */
    public double[][] toColumns() {
        double[][] copy = new double[columns.size()][Math.toIntExact(rows)];
        for (int b = 0; b < blocks.blocks(); b++) {
            double[][] block = blocks.block(b);
            for (int c = 0; c < copy.length; c++) {
                System.arraycopy(block[c], 0, copy[c], b * BLOCK_ROWS, block[c].length);
            }
        }
        return copy;
    }

    /** One column's cells as text, with the empty string for a gap. */
    public List<String> text(String column) {
        return Arrays.stream(numbers(column)).mapToObj(column(column)::format).toList();
    }

    /** A copy of all cells, {@code [row][column]}. */
    public double[][] toRows() {
        double[][] copy = new double[Math.toIntExact(rows)][];
        for (int b = 0; b < blocks.blocks(); b++) {
            System.arraycopy(
                    Blocks.transposed(blocks.block(b), blocks.rowsIn(b)), 0, copy, b * BLOCK_ROWS, blocks.rowsIn(b));
        }
        return copy;
    }

    /** A view of these columns, or of those that they {@linkplain #matching match}, in this order. */
    public Table select(List<String> names) {
        if (blocks instanceof SparseCells sparse) {
            // A sparse file does not mention a column in which it has only zeros.
            List<Column> found = matching(names).stream()
                    .map(wanted ->
                            find(wanted) < 0 && wanted.matches("x\\d+") ? Column.numbers(wanted) : column(wanted))
                    .toList();
            return new Table(
                    name,
                    found,
                    sparse.select(found.stream()
                            .mapToInt(column -> find(column.name()))
                            .toArray()));
        }
        int[] chosen = matching(names).stream().mapToInt(this::indexOf).toArray();
        return Blocks.view(this, Arrays.stream(chosen).mapToObj(columns::get).toList(), new Selection(this, chosen));
    }

    private record Selection(Table table, int[] chosen) implements Source.Derivation<double[][]> {
        @Override
        public double[][] apply(int index) {
            double[][] block = table.blocks.block(index), selected = new double[chosen.length][];
            Arrays.setAll(selected, c -> block[chosen[c]]);
            return selected;
        }
    }

    /** A view of this table's columns followed by {@code other}'s. */
    public Table beside(Table other) {
        if (other.rows != rows) {
            throw new DataException("columns of " + rows + " and of " + other.rows + " rows cannot form one table");
        }
        List<Column> both =
                Stream.concat(columns.stream(), other.columns.stream()).toList();
        return Blocks.view(this, both, index -> {
            double[][] block = Arrays.copyOf(blocks.block(index), both.size());
            System.arraycopy(other.blocks.block(index), 0, block, columns.size(), other.columns.size());
            return block;
        });
    }

    /** A copy of the rows with these numbers, counted from 0. Ascending numbers, which a cluster needs, read each block once. */
    public Table pick(long[] rowNumbers) {
        if (blocks instanceof SparseCells sparse) {
            return new Table(name, columns, sparse.pick(rowNumbers));
        }
        TableBuilder picked = new TableBuilder(columns.size());
        blocks.<double[]>collect((from, to, found) -> pick(rowNumbers, from, to, found), picked::add);
        return picked.build(name, columns);
    }

    private void pick(long[] rowNumbers, int from, int to, Consumer<double[]> found) {
        double[][] block = {};
        int loaded = -1;
        for (long number : rowNumbers) {
            int index = (int) (Objects.checkIndex(number, rows) / BLOCK_ROWS);
            if (index < from || index >= to) {
                continue;
            }
            if (index != loaded) {
                block = blocks.block(index);
                loaded = index;
            }
            found.accept(Blocks.row(block, (int) (number % BLOCK_ROWS), new double[columns.size()]));
        }
    }

    /** A copy of rows {@code from} up to, but not including, {@code to}. */
    public Table slice(long from, long to) {
        return pick(LongStream.range(from, to).toArray());
    }

    @Override
    public String toString() {
        return name + " (" + rows + " rows, " + columns.size() + " columns)";
    }
}
