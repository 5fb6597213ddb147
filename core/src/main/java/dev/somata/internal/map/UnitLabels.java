package dev.somata.internal.map;

import dev.somata.internal.check.Require;
import dev.somata.internal.compute.Pass;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.Sample;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.map.Ranking;
import dev.somata.map.Rows;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A label for each unit: the most frequent value of one column among the rows that the unit wins. A tie goes to the
 * value that sorts first, and a unit without labelled rows takes the label of the nearest prototype that has some.
 *
 * @param means for a column of measurements, the mean in place of the most frequent value; otherwise empty
 * @param spreads the standard deviations beside the means
 */
public record UnitLabels(String column, List<String> labels, List<Double> means, List<Double> spreads) {
    /** A column of whole numbers holds classes unless it has more different ones. */
    private static final int MOST_CLASSES = 100;

    private static final int ROWS_JUDGED = 4096;

    public UnitLabels {
        labels = List.copyOf(labels);
    }

    /** Labels the units by each column of {@code table} that has values. Its rows are those of {@code rows}. */
    public static List<UnitLabels> of(Codebook codebook, Rows rows, Table table, Workers workers) {
        return table.columns().isEmpty() ? List.of() : of(codebook, rows, Ranker.of(codebook, rows), table, workers);
    }

    static List<UnitLabels> of(Codebook codebook, Rows rows, Ranker ranker, Table table, Workers workers) {
        List<String> measured = table.names().stream()
                .filter(name -> holdsMeasurements(table.select(List.of(name))))
                .toList();
        Table classes = table.select(
                table.names().stream().filter(name -> !measured.contains(name)).toList());
        List<UnitLabels> all = new ArrayList<>();
        if (!classes.columns().isEmpty()) {
            Map<Vote, double[]> votes = RowBlocks.of(rows).sum(new VotePass(ranker, classes), workers);
            for (int c = 0; c < classes.columns().size(); c++) {
                String[] labels = majorities(votes, c, classes.columns().get(c), codebook.units());
                all.add(new UnitLabels(
                        classes.names().get(c),
                        Arrays.stream(donors(codebook, unit -> !labels[unit].isEmpty()))
                                .mapToObj(unit -> labels[unit])
                                .toList(),
                        List.of(),
                        List.of()));
            }
        }
        if (!measured.isEmpty()) {
            UnitMoments moments =
                    UnitMoments.of(codebook, rows, ranker, Blocks.of(table.select(measured)), measured.size(), workers);
            for (int c = 0; c < measured.size(); c++) {
                double[] weights = moments.weights[c], means = moments.means[c], squares = moments.squares[c];
                int[] donors = donors(codebook, unit -> weights[unit] > 0);
                all.add(of(
                        measured.get(c),
                        Arrays.stream(donors).mapToDouble(unit -> means[unit]).toArray(),
                        Arrays.stream(donors)
                                .mapToDouble(unit -> Math.sqrt(squares[unit] / weights[unit]))
                                .toArray()));
            }
        }
        all.removeIf(column -> column.labels.isEmpty());
        return List.copyOf(all);
    }

    private static UnitLabels of(String column, double[] means, double[] spreads) {
        return new UnitLabels(
                column,
                Arrays.stream(means).mapToObj(Column.numbers(column)::format).toList(),
                Arrays.stream(means).boxed().toList(),
                Arrays.stream(spreads).boxed().toList());
    }

    private static boolean holdsMeasurements(Table column) {
        if (column.columns().get(0).isText()) {
            return false;
        }
        double[] values = Arrays.stream(Sample.of(column, ROWS_JUDGED, 0).toColumns()[0])
                .filter(Double::isFinite)
                .distinct()
                .toArray();
        return values.length > MOST_CLASSES || Arrays.stream(values).anyMatch(value -> value != Math.rint(value));
    }

    private static String[] majorities(Map<Vote, double[]> votes, int index, Column column, int units) {
        String[] labels = new String[units];
        Arrays.fill(labels, "");
        double[] most = new double[units];
        votes.forEach((vote, weight) -> {
            if (vote.column == index && weight[0] >= most[vote.unit]) {
                String label = column.format(vote.cell);
                if (weight[0] > most[vote.unit] || label.compareTo(labels[vote.unit]) < 0) {
                    most[vote.unit] = weight[0];
                    labels[vote.unit] = label;
                }
            }
        });
        return labels;
    }

    /** For each unit, itself if it is labelled, and else the nearest that is; empty if none is. */
    private static int[] donors(Codebook codebook, IntPredicate isLabelled) {
        int[] labelled = IntStream.range(0, codebook.units()).filter(isLabelled).toArray();
        if (labelled.length == 0 || labelled.length == codebook.units()) {
            return labelled;
        }
        double[][] prototypes =
                Arrays.stream(labelled).mapToObj(codebook::prototype).toArray(double[][]::new);
        UnitSearch nearest = new UnitSearch(Codebook.of(Lattice.chain(labelled.length), codebook.match(), prototypes));
        return IntStream.range(0, codebook.units())
                .map(unit -> isLabelled.test(unit)
                        ? unit
                        : labelled[
                                Math.max(
                                        0,
                                        nearest.rank(codebook.prototype(unit)).winner(0))])
                .toArray();
    }

    private record Vote(int column, int unit, double cell) implements Serializable {
        // Written out, because linking a record's own two methods takes 9 ms, a tenth of a small map's whole run.
        @Override
        public boolean equals(Object other) {
            return other instanceof Vote vote
                    && column == vote.column
                    && unit == vote.unit
                    && Double.compare(cell, vote.cell) == 0;
        }

        @Override
        public int hashCode() {
            return 31 * (31 * column + unit) + Double.hashCode(cell);
        }
    }

    /** Counts only the pairs of unit and value that occur. */
    private record VotePass(Ranker search, Table table) implements Pass<RowBlock, Map<Vote, double[]>> {
        @Override
        public Map<Vote, double[]> start() {
            return new HashMap<>();
        }

        @Override
        public void add(Map<Vote, double[]> votes, RowBlock block, int index) {
            int[] winners = search.rank(block, index).winners();
            double[][] cells = Blocks.of(table).block(index);
            for (int c = 0; c < cells.length; c++) {
                for (int row = 0; row < winners.length; row++) {
                    if (winners[row] != Ranking.NONE && !Double.isNaN(cells[c][row]) && block.weight(row) > 0) {
                        votes.computeIfAbsent(new Vote(c, winners[row], cells[c][row]), vote -> new double[1])[0] +=
                                block.weight(row);
                    }
                }
            }
        }

        @Override
        public void merge(Map<Vote, double[]> votes, Map<Vote, double[]> later) {
            later.forEach((vote, weight) -> votes.computeIfAbsent(vote, key -> new double[1])[0] += weight[0]);
        }
    }

    public Node toNode() {
        Node node = new Node().put("column", column);
        return means.isEmpty()
                ? node.put("labels", labels)
                : node.put("means", means).put("spreads", spreads);
    }

    public static UnitLabels from(Node node, Codebook codebook) {
        if (node.has("means")) {
            Require.that(
                    node.numbers("means").length == codebook.units()
                            && node.numbers("spreads").length == codebook.units(),
                    "there must be one mean and spread for each unit");
            return of(node.text("column"), node.numbers("means"), node.numbers("spreads"));
        }
        Require.that(node.texts("labels").size() == codebook.units(), "there must be one label for each unit");
        return new UnitLabels(node.text("column"), node.texts("labels"), List.of(), List.of());
    }
}
