package dev.somata.sequence;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.sequence.Sequence;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.table.TableBuilder;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The units that a series' rows won, and what they say of the map's memory. Immutable. */
public final class Winners {
    private final Series series;
    private final double[] units;
    private final int unitCount;

    /** @param units for each row of the table; NaN if it had no winner */
    Winners(Series series, double[] units, int unitCount) {
        this.series = series;
        this.units = units;
        this.unitCount = unitCount;
    }

    /**
     * The temporal quantization error of a numeric column at each lag from 0: the root mean square of its value that many
     * steps earlier, about the mean of such values for the same winner.
     */
    public double[] temporalError(String column, int lags) {
        double[] cells = series.cells(new Schema(List.of(Column.numbers(column))))[0];
        return IntStream.range(0, Require.positive("lags", lags))
                .mapToDouble(lag -> error(cells, lag))
                .toArray();
    }

    private double error(double[] cells, int lag) {
        double[] counts = new double[unitCount], means = new double[unitCount], squares = new double[unitCount];
        series.forEach((sequence, i) -> {
            int earlier = sequence.rowAfter(i, -lag);
            double winner = units[sequence.rows()[i]];
            if (earlier >= 0 && !Double.isNaN(cells[earlier] + winner)) {
                int unit = (int) winner;
                double off = cells[earlier] - means[unit];
                means[unit] += off / ++counts[unit];
                squares[unit] += off * (cells[earlier] - means[unit]);
            }
        });
        return Math.sqrt(Arrays.stream(squares).sum() / Arrays.stream(counts).sum());
    }

    /** The columns {@code from}, {@code to} and {@code count}, for each pair of units that won successive steps. */
    public Table transitions() {
        Map<Long, Integer> counts = new TreeMap<>();
        series.forEach((sequence, i) -> {
            double pair = sequence.missingBefore(i) > 0
                    ? Double.NaN
                    : units[sequence.rows()[i - 1]] * unitCount + units[sequence.rows()[i]];
            if (!Double.isNaN(pair)) {
                counts.merge((long) pair, 1, Integer::sum);
            }
        });
        return Table.of(
                List.of("from", "to", "count"),
                counts.entrySet().stream()
                        .map(pair -> new double[] {
                            (double) Math.floorDiv(pair.getKey(), unitCount),
                            (double) (pair.getKey() % unitCount),
                            pair.getValue()
                        })
                        .toArray(double[][]::new));
    }

    /** A row for each sequence, with the root of the share of its steps that each unit won. */
    public Table profiles() {
        TableBuilder profiles = new TableBuilder(unitCount);
        for (Sequence sequence : series.sequences()) {
            double[] wins = new double[unitCount];
            Arrays.stream(sequence.rows())
                    .filter(row -> !Double.isNaN(units[row]))
                    .forEach(row -> wins[(int) units[row]]++);
            profiles.add(Arrays.stream(wins)
                    .map(count -> Math.sqrt(count / sequence.length()))
                    .toArray());
        }
        return profiles.build(
                series.table().name(),
                IntStream.range(0, unitCount)
                        .mapToObj(unit -> Column.numbers("wins of unit " + unit))
                        .toList());
    }
}
