package dev.somata.internal.table;

import dev.somata.internal.check.Internals;
import dev.somata.internal.compute.Source;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** A table's cells in blocks, {@code block[column][row]}, and the ways between those and rows. */
public final class Blocks {
    private static final int WINDOW = 16;

    @FunctionalInterface
    public interface RowVisitor {
        /** The block's row number {@code row} is {@code window[place]}, in arrays that are reused. */
        void visit(double[][] window, int place, int row);
    }

    private Blocks() {}

    /** The table's own blocks, which must not be changed. */
    @SuppressWarnings("unchecked")
    public static Source<double[][]> of(Table table) {
        return Internals.get(table, Source.class);
    }

    /** A table over a source's blocks, wherever those are. */
    public static Table table(String name, List<Column> columns, Source<double[][]> blocks) {
        return Internals.make(Table.class, name, columns, blocks);
    }

    /** A view of the same rows with other columns, whose blocks are computed from those of the same number. */
    public static Table view(Table table, List<Column> columns, Source.Derivation<double[][]> blocks) {
        return table(table.name(), columns, of(table).derive(blocks));
    }

    /** A table without rows, in which names are matched as in any other. */
    public static Table header(String name, List<Column> columns) {
        return new Table(name, columns, 0, index -> new double[0][]);
    }

    /** So many cells that are all missing. */
    public static double[] gaps(int count) {
        double[] cells = new double[count];
        Arrays.fill(cells, Double.NaN);
        return cells;
    }

    /** Copies one row of a block into {@code cells}, and returns that. */
    public static double[] row(double[][] block, int row, double[] cells) {
        for (int c = 0; c < cells.length; c++) {
            cells[c] = block[c][row];
        }
        return cells;
    }

    /** Changes one cell. */
    @FunctionalInterface
    public interface Recoding extends DoubleUnaryOperator, Serializable {}

    /** A view with these columns, in which the cells of some have been recoded. */
    public static Table recoded(Table table, List<Column> columns, Map<Integer, Recoding> recodings) {
        return recodings.isEmpty()
                ? table
                : view(table, columns, index -> {
                    double[][] block = of(table).block(index).clone();
                    recodings.forEach((c, recoding) ->
                            block[c] = Arrays.stream(block[c]).map(recoding).toArray());
                    return block;
                });
    }

    /** A view in which the {@linkplain Column#gapValue gap value} of each of a model's columns is a gap. */
    public static Table withGaps(Table table, List<Column> known) {
        Map<Integer, Recoding> recodings = new HashMap<>();
        for (Column column : known) {
            double gapValue = column.gapValue();
            if (!Double.isNaN(gapValue) && table.find(column.name()) >= 0) {
                recodings.put(table.find(column.name()), cell -> cell == gapValue ? Double.NaN : cell);
            }
        }
        return recoded(table, table.columns(), recodings);
    }

    /** A view in which every cell has gone through {@code function}. */
    public static Table mapCells(Table table, Recoding function) {
        return view(
                table,
                table.columns(),
                index -> Arrays.stream(of(table).block(index))
                        .map(cells -> Arrays.stream(cells).map(function).toArray())
                        .toArray(double[][]::new));
    }

    /** Goes through a block's first rows in order, with the next few at hand so that a map can meet them together. */
    public static void forEachRow(double[][] block, int rows, RowVisitor visitor) {
        double[][] window = new double[Math.min(WINDOW, rows)][];
        Arrays.setAll(window, place -> new double[block.length]);
        for (int first = 0; first < rows; first += WINDOW) {
            int count = Math.min(WINDOW, rows - first);
            transpose(block, first, count, window);
            for (int place = 0; place < count; place++) {
                visitor.visit(window, place, first + place);
            }
        }
    }

    /** A new {@code out[i][j] = arrays[j][i]}, for {@code i} below the arrays' common {@code length}. */
    public static double[][] transposed(double[][] arrays, int length) {
        double[][] out = new double[length][];
        for (int i = 0; i < length; i++) {
            out[i] = new double[arrays.length];
        }
        transpose(arrays, 0, length, out);
        return out;
    }

    /**
     * Sets {@code out[i][j] = arrays[j][first + i]} for {@code i < count}. It reads eight arrays at once, so that each
     * cache line is written whole.
     */
    private static void transpose(double[][] arrays, int first, int count, double[][] out) {
        int j = 0;
        for (; j + 7 < arrays.length; j += 8) {
            double[] a = arrays[j], b = arrays[j + 1], c = arrays[j + 2], d = arrays[j + 3];
            double[] e = arrays[j + 4], f = arrays[j + 5], g = arrays[j + 6], h = arrays[j + 7];
            for (int i = 0; i < count; i++) {
                double[] cells = out[i];
                cells[j] = a[first + i];
                cells[j + 1] = b[first + i];
                cells[j + 2] = c[first + i];
                cells[j + 3] = d[first + i];
                cells[j + 4] = e[first + i];
                cells[j + 5] = f[first + i];
                cells[j + 6] = g[first + i];
                cells[j + 7] = h[first + i];
            }
        }
        for (; j < arrays.length; j++) {
            for (int i = 0; i < count; i++) {
                out[i][j] = arrays[j][first + i];
            }
        }
    }
}
