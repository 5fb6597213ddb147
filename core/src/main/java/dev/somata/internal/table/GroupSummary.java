package dev.somata.internal.table;

import dev.somata.internal.check.Require;
import dev.somata.internal.compute.Source;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Counts, means, medians and transitions of a table's rows, by their unit or cluster and by some of their columns. */
public final class GroupSummary {
    private static final int NONE = -1;

    private final Table table;
    private final Table per;

    /** The values of the {@code per} columns that occur together, in order. */
    private final List<double[]> groups;

    private final int[] groupOfRow;

    /** Each row's unit or cluster. */
    private final int[] places;

    private final int placeCount;
    private final String placeName;

    private GroupSummary(
            Table table,
            Table per,
            List<double[]> groups,
            int[] groupOfRow,
            int[] places,
            int placeCount,
            String placeName) {
        this.table = table;
        this.per = per;
        this.groups = groups;
        this.groupOfRow = groupOfRow;
        this.places = places;
        this.placeCount = placeCount;
        this.placeName = placeName;
    }

    /** Of a table whose rows have these {@code units}, which is one column with a gap for a row that has none. */
    public static GroupSummary of(Table table, Table units, int unitCount, List<String> perColumns) {
        Require.memory(
                32.0 * (double) table.rows(), "a summary of " + table.rows() + " rows", "give java more with -Xmx");
        Table per = table.select(perColumns);
        Map<double[], Integer> found = new TreeMap<>(Arrays::compare);
        int[] groupOfRow = new int[Math.toIntExact(table.rows())];
        double[] cells = new double[per.columns().size()];
        for (int index = 0, row = 0; row < groupOfRow.length; index++) {
            double[][] block = Blocks.of(per).block(index);
            for (int r = 0; r < Source.BLOCK_ROWS && row < groupOfRow.length; r++, row++) {
                Integer known = found.get(Blocks.row(block, r, cells));
                groupOfRow[row] = known != null ? known : found.size();
                if (known == null) {
                    found.put(cells.clone(), groupOfRow[row]);
                }
            }
        }
        int[] ranks = new int[found.size()];
        int rank = 0;
        for (int number : found.values()) {
            ranks[number] = rank++;
        }
        Arrays.setAll(groupOfRow, row -> ranks[groupOfRow[row]]);
        int[] places = Arrays.stream(units.toColumns()[0])
                .mapToInt(unit -> Double.isNaN(unit) ? NONE : (int) unit)
                .toArray();
        return new GroupSummary(table, per, List.copyOf(found.keySet()), groupOfRow, places, unitCount, "unit");
    }

    /** One column's mean for each of such {@code units}, or NaN. Unlike a summary, it holds nothing for each row. */
    public static double[] means(Table table, String column, Table units, int unitCount) {
        requireNumbers(table.column(column));
        Source<double[][]> places = Blocks.of(units), values = Blocks.of(table.select(List.of(column)));
        double[] sums = new double[unitCount], counts = new double[unitCount];
        for (int index = 0; index < values.blocks(); index++) {
            double[] winners = places.block(index)[0], cells = values.block(index)[0];
            for (int r = 0; r < cells.length; r++) {
                if (!Double.isNaN(winners[r] + cells[r])) {
                    sums[(int) winners[r]] += cells[r];
                    counts[(int) winners[r]]++;
                }
            }
        }
        Arrays.setAll(sums, unit -> sums[unit] / counts[unit]);
        return sums;
    }

    private static void requireNumbers(Column column) {
        Require.that(!column.isText(), "column \"" + column.name() + "\" holds text, which has no mean");
    }

    public GroupSummary byCluster(int[] clusters) {
        return new GroupSummary(
                table,
                per,
                groups,
                groupOfRow,
                Arrays.stream(places)
                        .map(unit -> unit == NONE ? NONE : clusters[unit])
                        .toArray(),
                Arrays.stream(clusters).max().orElseThrow() + 1,
                "cluster");
    }

    /** With the means and medians of every numeric column that has values, unless they are many and sparse. */
    public Table moments(Workers workers) {
        return moments(
                SparseCells.wide(table) != null
                        ? List.of()
                        : table.columns().stream()
                                .filter(column -> !column.isText() && per.find(column.name()) < 0)
                                .map(Column::name)
                                .toList(),
                workers);
    }

    /** A row for each group and each place, the empty ones too. */
    public Table moments(List<String> names, Workers workers) {
        Table values = table.select(names);
        values.columns().forEach(GroupSummary::requireNumbers);
        Require.memory(
                24.0 * groups.size() * placeCount * (2.0 * values.columns().size() + 4),
                "a summary of " + groups.size() + " groups",
                "group by fewer values, or by cluster");
        int cellCount = Math.multiplyExact(groups.size(), placeCount);
        int[] starts = new int[cellCount + 1];
        for (int row = 0; row < places.length; row++) {
            starts[groupOfRow[row] * placeCount + places[row] + 1] += places[row] == NONE ? 0 : 1;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        double[][] rows = new double[cellCount][];
        Arrays.setAll(rows, cell -> {
            int group = cell / placeCount, count = starts[cell + 1] - starts[cell];
            return row(
                    group,
                    cell % placeCount,
                    count,
                    (double) count / (starts[(group + 1) * placeCount] - starts[group * placeCount]));
        });
        List<Column> columns = columns(placeName, "rows", "share");
        List<double[]> cells = new ArrayList<>(List.of(Blocks.transposed(rows, columns.size())));
        // A median needs all its column's values at once, so a pass takes as many columns as fit a part of the heap.
        int atOnce = (int) Math.max(
                1,
                Math.min(
                        values.columns().size(),
                        Runtime.getRuntime().maxMemory() / 4 / Double.BYTES / (places.length + 1L)));
        double[][] sorted = new double[atOnce][starts[cellCount]];
        for (int first = 0; first < values.columns().size(); first += atOnce) {
            List<String> some = values.names()
                    .subList(first, Math.min(first + atOnce, values.columns().size()));
            sortByCell(values.select(some), starts.clone(), sorted);
            double[][][] found = new double[some.size()][][];
            workers.forEach(found.length, (c, worker) -> found[c] = meansAndMedians(sorted[c], starts));
            for (int c = 0; c < found.length; c++) {
                if (!Arrays.stream(found[c][0]).allMatch(Double::isNaN)) {
                    columns.addAll(
                            List.of(Column.numbers("mean_" + some.get(c)), Column.numbers("median_" + some.get(c))));
                    cells.addAll(List.of(found[c]));
                }
            }
        }
        return Table.of(Blocks.transposed(cells.toArray(double[][]::new), cellCount), columns);
    }

    private void sortByCell(Table values, int[] next, double[][] sorted) {
        Source<double[][]> blocks = Blocks.of(values);
        int[] targets = new int[Source.BLOCK_ROWS];
        for (int index = 0; index < blocks.blocks(); index++) {
            Workers.stopIfInterrupted();
            double[][] block = blocks.block(index);
            for (int r = 0, row = index * Source.BLOCK_ROWS; r < block[0].length; r++, row++) {
                targets[r] = places[row] == NONE ? NONE : next[groupOfRow[row] * placeCount + places[row]]++;
            }
            for (int c = 0; c < block.length; c++) {
                for (int r = 0; r < block[c].length; r++) {
                    if (targets[r] != NONE) {
                        sorted[c][targets[r]] = block[c][r];
                    }
                }
            }
        }
    }

    private static double[][] meansAndMedians(double[] sorted, int[] starts) {
        double[][] found = new double[2][starts.length - 1];
        for (int cell = 0; cell + 1 < starts.length; cell++) {
            int from = starts[cell], to = from;
            double sum = 0;
            for (int i = from; i < starts[cell + 1]; i++) {
                if (!Double.isNaN(sorted[i])) {
                    sum += sorted[i];
                    sorted[to++] = sorted[i];
                }
            }
            found[0][cell] = sum / (to - from);
            found[1][cell] = Median.of(sorted, from, to);
        }
        return found;
    }

    /** A row for each pair of places that successive rows of a group have, with its share of those that leave the first. */
    public Table transitions() {
        Map<int[], int[]> counts = new TreeMap<>(Arrays::compare);
        Map<List<Integer>, Integer> leaving = new HashMap<>();
        int[] last = new int[groups.size()];
        Arrays.fill(last, NONE);
        for (int row = 0; row < places.length; row++) {
            int group = groupOfRow[row];
            if (last[group] != NONE && places[row] != NONE) {
                counts.computeIfAbsent(new int[] {group, last[group], places[row]}, key -> new int[1])[0]++;
                leaving.merge(List.of(group, last[group]), 1, Integer::sum);
            }
            last[group] = places[row];
        }
        List<double[]> rows = new ArrayList<>();
        counts.forEach((key, count) -> rows.add(row(
                key[0],
                key[1],
                key[2],
                count[0],
                (double) count[0] / leaving.getOrDefault(List.of(key[0], key[1]), 0))));
        return Table.of(rows.toArray(double[][]::new), columns("from", "to", "rows", "share"));
    }

    private double[] row(int group, double... more) {
        return DoubleStream.concat(Arrays.stream(groups.get(group)), Arrays.stream(more))
                .toArray();
    }

    private List<Column> columns(String... more) {
        List<Column> columns = new ArrayList<>(per.columns());
        Stream.of(more).map(Column::numbers).forEach(columns::add);
        return columns;
    }
}
