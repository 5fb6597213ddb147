package dev.somata;

import dev.somata.check.DataException;
import dev.somata.cluster.UnitLabels;
import dev.somata.lattice.Lattice;
import dev.somata.map.Projection;
import dev.somata.map.Ranking;
import dev.somata.map.RowBlock;
import dev.somata.map.Search;
import dev.somata.output.OutputFunction;
import dev.somata.quality.AnomalyScale;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.ComputedTable;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Lays out the columns that a map predicts, and fills them block by block. */
final class MapPrediction {
    /** An encoded row and its two nearest units. */
    private record Placed(double[] row, int unit, int second, double distance) {}

    /** Writes one or more cells of a placed row, starting at {@code at}. */
    @FunctionalInterface
    private interface Cells {
        void write(Placed placed, double[] cells, int at);
    }

    private record Part(int at, Cells cells) {}

    private final Som som;
    private final List<Column> columns = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();

    MapPrediction(Som som) {
        this.som = som;
    }

    MapPrediction withUnits(Set<MapColumn> extras) {
        Lattice lattice = som.lattice();
        add(Column.numbers("unit"), Placed::unit);
        add(Column.numbers("unit_row"), placed -> lattice.row(placed.unit));
        add(Column.numbers("unit_column"), placed -> lattice.column(placed.unit));
        add(Column.numbers("distance"), Placed::distance);
        extras.stream().sorted().forEach(this::add);
        return this;
    }

    private void add(MapColumn extra) {
        switch (extra) {
            case SECOND_UNIT -> add(Column.numbers("second_unit"), Placed::second);
            case COORDINATES -> {
                Projection projection = new Projection(som.codebook());
                add(
                        List.of(Column.numbers("map_x"), Column.numbers("map_y")),
                        (placed, cells, at) ->
                                System.arraycopy(projection.place(placed.row, placed.unit), 0, cells, at, 2));
            }
            case CLUSTER -> {
                int[] clusters = som.clusters();
                add(Column.numbers("cluster"), placed -> clusters[placed.unit]);
            }
            case LABEL -> {
                if (som.labels().isEmpty()) {
                    throw new DataException(
                            "this map has no labels; train it on a table with a text column, or name a label column");
                }
                som.labels().forEach(this::add);
            }
            case ANOMALY -> {
                AnomalyScale scale = som.quality().anomalyScale();
                add(Column.numbers("anomaly"), placed -> scale.score(placed.distance));
            }
        }
    }

    private void add(UnitLabels labels) {
        Table byUnit =
                Table.ofText("predicted_" + labels.column(), labels.labels().toArray(String[]::new));
        double[] levels = byUnit.numbers(byUnit.names().get(0));
        add(byUnit.columns().get(0), placed -> levels[placed.unit]);
    }

    MapPrediction withActivities(OutputFunction function) {
        int units = som.lattice().units();
        add(
                IntStream.range(0, units)
                        .mapToObj(unit -> Column.numbers("activity_" + unit))
                        .toList(),
                (placed, cells, at) -> {
                    double[] activity = new double[units];
                    function.apply(som.search().squaredDistances(placed.row), activity);
                    System.arraycopy(activity, 0, cells, at, units);
                });
        return this;
    }

    private void add(Column column, ToDoubleFunction<Placed> cell) {
        add(List.of(column), (placed, cells, at) -> cells[at] = cell.applyAsDouble(placed));
    }

    private void add(List<Column> added, Cells cells) {
        parts.add(new Part(columns.size(), cells));
        columns.addAll(added);
    }

    /** A row that has no winner gets a gap in every column. */
    Table of(Table table, Workers workers) {
        Table bound = som.inputs().bind(table);
        Search search = som.search().forRows(table.rows());
        return ComputedTable.of(
                "the predictions",
                columns,
                table.rows(),
                index -> block(search, som.encoder().encode(bound.block(index))),
                workers);
    }

    private double[][] block(Search search, double[][] encoded) {
        Ranking ranking = search.rank(RowBlock.of(encoded));
        double[][] block = new double[columns.size()][ranking.winners().length];
        double[] row = new double[encoded.length], cells = new double[columns.size()];
        for (int r = 0; r < ranking.winners().length; r++) {
            int unit = ranking.winners()[r];
            if (unit == Ranking.NONE) {
                Arrays.fill(cells, Double.NaN);
            } else {
                Table.row(encoded, r, row);
                Placed placed = new Placed(
                        row, unit, ranking.runnersUp()[r], som.codebook().distance(row, unit));
                for (Part part : parts) {
                    part.cells.write(placed, cells, part.at);
                }
            }
            for (int c = 0; c < cells.length; c++) {
                block[c][r] = cells[c];
            }
        }
        return block;
    }
}
