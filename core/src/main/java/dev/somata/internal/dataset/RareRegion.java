package dev.somata.internal.dataset;

import dev.somata.internal.compute.Source;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Tells a rare but real effect, such as an overload past a threshold, from misprints, which fall anywhere. */
final class RareRegion {
    private RareRegion() {}

    /**
     * Whether the rows in which {@code kept} has lost a target fill a range of some input, with hardly a row of another
     * kind in it. Rows that also follow each other do not count: they may be one outage of a sensor.
     */
    static boolean holdsAll(Table inputs, Table targets, Table kept, Workers workers) {
        // The last column is the row's number.
        int width = inputs.columns().size() + 1;
        List<Column> columns =
                Table.numbered("x", width).stream().map(Column::numbers).toList();
        Table numbered = Blocks.view(inputs, columns, index -> {
            double[][] block = Arrays.copyOf(Blocks.of(inputs).block(index), width);
            block[width - 1] = IntStream.range(0, block[0].length)
                    .mapToDouble(r -> (double) index * Source.BLOCK_ROWS + r)
                    .toArray();
            return block;
        });
        Moments[] suspects = moments(
                Blocks.view(numbered, columns, index -> {
                    double[][] before = Blocks.of(targets).block(index);
                    double[][] after = Blocks.of(kept).block(index);
                    return kept(
                            Blocks.of(numbered).block(index),
                            (column, row, cell) -> IntStream.range(0, before.length)
                                    .anyMatch(k -> Double.isNaN(after[k][row]) && !Double.isNaN(before[k][row])));
                }),
                workers);
        Moments[] within = moments(
                Blocks.view(
                        numbered,
                        columns,
                        index -> kept(
                                Blocks.of(numbered).block(index),
                                (column, row, cell) ->
                                        cell >= suspects[column].min() && cell <= suspects[column].max())),
                workers);
        long count = suspects[width - 1].count();
        IntPredicate filled = column -> suspects[column].count() == count && 4 * within[column].count() <= 5 * count;
        return count > 1
                && !filled.test(width - 1)
                && IntStream.range(0, width - 1).anyMatch(filled);
    }

    private interface CellTest {
        boolean keeps(int column, int row, double cell);
    }

    /** The block with a gap for each cell that fails the test. */
    private static double[][] kept(double[][] block, CellTest test) {
        double[][] kept = new double[block.length][];
        Arrays.setAll(
                kept,
                c -> IntStream.range(0, block[c].length)
                        .mapToDouble(r -> test.keeps(c, r, block[c][r]) ? block[c][r] : Double.NaN)
                        .toArray());
        return kept;
    }

    private static Moments[] moments(Table table, Workers workers) {
        return ColumnProfile.of(table, workers).stream()
                .map(ColumnProfile::moments)
                .toArray(Moments[]::new);
    }
}
