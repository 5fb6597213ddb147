package dev.somata.encoder;

import dev.somata.check.DataException;
import dev.somata.internal.check.LevelIndex;
import dev.somata.internal.compute.Source;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.GapValues;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.Attributes;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.DateLayout;
import dev.somata.internal.table.Dates;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The columns that a model reads, in its own order. In a plain row of doubles, a text column's cell is an index into its
 * levels here. Immutable and thread-safe.
 */
public record Schema(List<Column> columns) implements Serializable {
    /** The most levels that a text column may have. */
    public static final int MOST_LEVELS = 2000;

    public Schema {
        columns = List.copyOf(columns);
    }

    public int size() {
        return columns.size();
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /**
     * A view of {@code table} with exactly these columns, found by name, in this order and with these levels. A level
     * that is not known here becomes a gap. Reading a block that holds an infinity throws.
     */
    public Table bind(Table table) {
        Table found = table.select(names());
        Map<Integer, Blocks.Recoding> recodings = new HashMap<>();
        for (int c = 0; c < size(); c++) {
            Column given = found.columns().get(c);
            if (columns.get(c).isText()) {
                recodings.put(c, recoding(given, columns.get(c)));
            } else if (columns.get(c).isDate() && given.isText()) {
                recodings.put(c, Dates.recoding(given, columns.get(c)));
            } else if (columns.get(c).isDate() && !given.isDate()) {
                throw new DataException(table.name() + ", column \"" + given.name()
                        + "\": the model needs dates or times here, as text");
            } else if (!given.levels().isEmpty()) {
                throw new DataException(table.name() + ", column \"" + given.name()
                        + "\": the model needs numbers here, not text such as \""
                        + given.levels().get(0) + "\"");
            }
        }
        return Blocks.view(table, columns, new Bound(found, columns, recodings));
    }

    /** @param recodings for the columns that are given as text, or wanted so */
    private record Bound(Table found, List<Column> columns, Map<Integer, Blocks.Recoding> recodings)
            implements Source.Derivation<double[][]> {
        @Override
        public double[][] apply(int index) {
            double[][] block = Blocks.of(found).block(index).clone();
            for (int c = 0; c < block.length; c++) {
                double gapValue = columns.get(c).gapValue();
                if (recodings.containsKey(c)) {
                    block[c] = Arrays.stream(block[c]).map(recodings.get(c)).toArray();
                } else {
                    block[c] = Double.isNaN(gapValue)
                            ? block[c]
                            : Arrays.stream(block[c])
                                    .map(cell -> cell == gapValue ? Double.NaN : cell)
                                    .toArray();
                    ColumnProfile.requireUsable(found, columns.get(c), block[c], index);
                }
            }
            return block;
        }
    }

    /** A view of plain rows that hold these columns in this order. */
    public Table bind(double[][] rows) {
        Arrays.stream(rows).forEach(this::check);
        Table plain = Table.of(rows, columns);
        return columns.stream().allMatch(column -> Double.isNaN(column.gapValue())) ? plain : bind(plain);
    }

    /** Throws unless {@code row} holds one usable cell for each column. Allocates nothing. */
    public void check(double[] row) {
        if (row.length != columns.size()) {
            throw new DataException("a row has " + row.length + " values, but the model reads " + size() + ": "
                    + String.join(", ", names()));
        }
        for (int c = 0; c < row.length; c++) {
            if (!ColumnProfile.isUsable(row[c])) {
                throw new DataException(ColumnProfile.complaint(columns.get(c), row[c]));
            }
        }
    }

    /** One notice for each text column in which {@code table} has levels that are not known here. */
    public List<String> unseenLevels(Table table) {
        List<String> notices = new ArrayList<>();
        for (Column column : columns.stream().filter(Column::isText).toList()) {
            LevelIndex known = new LevelIndex(column.levels());
            List<String> unseen = table.column(column.name()).levels().stream()
                    .filter(level -> known.find(level) < 0)
                    .toList();
            if (!unseen.isEmpty()) {
                notices.add("column \"" + column.name() + "\": \"" + unseen.get(0) + "\""
                        + (unseen.size() > 1 ? " and " + (unseen.size() - 1) + " more were" : " was")
                        + " never seen in training, and counted as missing"
                        + known.mismatch(table.column(column.name()).levels())
                                .map(words -> "; " + words)
                                .orElse(""));
            }
        }
        for (Column column : columns.stream().filter(Column::isDate).toList()) {
            table.column(column.name()).levels().stream()
                    .filter(level -> Double.isNaN(column.cellOf(level)))
                    .findFirst()
                    .ifPresent(level -> notices.add(
                            "column \"" + column.name() + "\": \"" + level + "\" is no date like those in training ("
                                    + Dates.layout(column).pattern() + "), and counted as missing"));
        }
        return notices;
    }

    private static Blocks.Recoding recoding(Column given, Column wanted) {
        LevelIndex known = new LevelIndex(wanted.levels());
        if (!given.isText()) {
            return cell -> known.cell(given.format(cell));
        }
        double[] indexes = given.levels().stream().mapToDouble(known::cell).toArray();
        return cell -> cell >= 0 && cell < indexes.length ? indexes[(int) cell] : Double.NaN;
    }

    Node toNode() {
        return new Node().put("columns", columns.stream().map(Schema::toNode).toList());
    }

    private static Node toNode(Column column) {
        Node node = new Node().put("name", column.name());
        if (!Double.isNaN(column.gapValue())) {
            node.put(Attributes.GAP_VALUE, column.gapValue());
        }
        if (column.isDate()) {
            node.put(Dates.LAYOUT, Dates.layout(column).pattern());
        }
        return column.isText() ? node.put("levels", column.levels()) : node;
    }

    static Schema from(Node node) {
        return new Schema(node.nodes("columns").stream()
                .map(column -> column.has("levels")
                        ? Column.text(column.text("name"), column.texts("levels"))
                        : numbers(column))
                .toList());
    }

    private static Column numbers(Node node) {
        Column column = Column.numbers(node.text("name"));
        if (node.has(Dates.LAYOUT)) {
            return column.with(Map.of(Dates.LAYOUT, new DateLayout(node.text(Dates.LAYOUT)).pattern()));
        }
        return node.has(Attributes.GAP_VALUE) ? GapValues.marked(column, node.number(Attributes.GAP_VALUE)) : column;
    }
}
