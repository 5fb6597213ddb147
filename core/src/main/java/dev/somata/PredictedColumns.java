package dev.somata;

import dev.somata.lattice.Lattice;
import dev.somata.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;

/**
 * The columns of a table of predictions, and how each is filled.
 *
 * @param <R> what is known about one row
 */
final class PredictedColumns<R> {
    private record Part<R>(int first, int count, Cells<R> cells) {}

    /** Works out several cells at once. */
    @FunctionalInterface
    interface Cells<R> {
        double[] of(R known);
    }

    private final List<Column> columns = new ArrayList<>();
    private final List<Part<R>> parts = new ArrayList<>();

    void add(String name, ToDoubleFunction<R> cell) {
        add(Column.numbers(name), cell);
    }

    void add(Column column, ToDoubleFunction<R> cell) {
        parts.add(new Part<>(columns.size(), 1, known -> new double[] {cell.applyAsDouble(known)}));
        columns.add(column);
    }

    void add(List<String> names, Cells<R> cells) {
        parts.add(new Part<>(columns.size(), names.size(), cells));
        names.forEach(name -> columns.add(Column.numbers(name)));
    }

    /** Adds {@code unit}, {@code unit_row}, {@code unit_column} and {@code distance}. */
    void addPlace(Lattice lattice, ToIntFunction<R> unit, ToDoubleFunction<R> distance) {
        add(List.of("unit", "unit_row", "unit_column", "distance"), known -> {
            int winner = unit.applyAsInt(known);
            return new double[] {winner, lattice.row(winner), lattice.column(winner), distance.applyAsDouble(known)};
        });
    }

    List<Column> columns() {
        return columns;
    }

    /** Fills one row of {@code block[column][row]}. */
    void write(R known, double[][] block, int row) {
        for (int i = 0; i < parts.size(); i++) {
            Part<R> part = parts.get(i);
            double[] cells = part.cells.of(known);
            for (int c = 0; c < part.count; c++) {
                block[part.first + c][row] = cells[c];
            }
        }
    }
}
