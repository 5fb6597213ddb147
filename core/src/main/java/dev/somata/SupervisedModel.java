package dev.somata;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.output.OutputFunction;
import dev.somata.predictor.Fit;
import dev.somata.predictor.FitSummary;
import dev.somata.predictor.MapReport;
import dev.somata.predictor.NewGaps;
import dev.somata.predictor.Predictor;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.ComputedTable;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What a regressor and a classifier share: a map, an output function and a readout. Immutable and thread-safe. */
public abstract sealed class SupervisedModel implements Model permits Regressor, Classifier {
    /** More novel rows than this share of a table earn a notice. */
    private static final double MANY_NOVEL = 0.05;

    private final Fit fit;

    /** Each thread keeps one cursor, so that predicting a row allocates nothing. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Predictor.Cursor> cursors;

    SupervisedModel(Fit fit) {
        this.fit = fit;
        this.cursors = ThreadLocal.withInitial(fit.predictor()::cursor);
    }

    /** The model's parts, for code that draws, exports or continues it. */
    public Fit parts() {
        return fit;
    }

    @Override
    public Schema inputs() {
        return fit.predictor().encoder().schema();
    }

    public Schema targets() {
        return fit.targets();
    }

    /** The prototypes, in the space of the learned metric. */
    public Codebook codebook() {
        return fit.predictor().map().codebook();
    }

    public OutputFunction outputFunction() {
        return fit.predictor().map().output();
    }

    /** The held-out errors, each column's relevance, and what else the fit found out. */
    public FitSummary summary() {
        return fit.summary();
    }

    /** At most 1 for a row like the training rows. From 1 to 2, predictions fade to a straight line. */
    public double novelty(double[] row) {
        return outputs(row, new double[fit.predictor().outputs()]).novelty();
    }

    /** The map's training curve, quality and health, on the training rows. */
    public MapReport mapReport() {
        return fit.mapReport();
    }

    /** How well the map, as a map, covers these rows. */
    public Quality quality(Table table) {
        return Quality.of(codebook(), fit.positions(table, Workers.all()), Workers.all());
    }

    /** The map's health on these rows. The most accurate maps are often tangled, which does them no harm. */
    public Health health(Table table) {
        return Health.onNewRows(codebook(), fit.positions(table, Workers.all()), Workers.all());
    }

    @Override
    public Table predict(Table table) {
        return predict(table, PredictionOptions.defaults());
    }

    public Table predict(Table table, PredictionOptions options) {
        Table bound = inputs().bind(table);
        inputs().unseenLevels(table).forEach(options.progress()::notice);
        List<PredictedColumn> columns = Stream.concat(columns(options).stream(), sharedColumns(options).stream())
                .toList();
        NewGaps gaps = new NewGaps(fit);
        LongAdder novel = new LongAdder();
        LongAdder lacking = new LongAdder();
        Table predictions = ComputedTable.of(
                table.name(),
                columns.stream().map(PredictedColumn::column).toList(),
                table.rows(),
                index -> {
                    double[][] block = new double[columns.size()][bound.rowsIn(index)];
                    fit.predictor()
                            .forEach(
                                    bound.block(index),
                                    table.blocks() == 1 ? options.workers() : Workers.ONE,
                                    (row, outputs, cursor) -> {
                                        for (int c = 0; c < block.length; c++) {
                                            block[c][row] =
                                                    columns.get(c).value().of(outputs, cursor);
                                        }
                                        if (cursor.novelty() > 1) {
                                            novel.increment();
                                        }
                                        if (gaps.lackNumbers(cursor)) {
                                            lacking.increment();
                                        }
                                    });
                    return block;
                },
                options.workers());
        if ((double) novel.sum() > MANY_NOVEL * (double) table.rows()) {
            options.progress()
                    .notice(novel.sum() + " of " + table.rows()
                            + " rows lie outside what the model has seen, so trust their predictions less");
        }
        if (lacking.sum() > 0) {
            options.progress()
                    .notice(
                            lacking.sum() + " of " + table.rows()
                                    + " rows lack a number that every training row had; it counts as its column's mean, so trust their predictions less");
        }
        return predictions;
    }

    /** One column of a table of predictions. */
    record PredictedColumn(Column column, Value value) {
        @FunctionalInterface
        interface Value {
            double of(double[] outputs, Predictor.Cursor cursor);
        }

        static PredictedColumn numbers(String name, Value value) {
            return new PredictedColumn(Column.numbers(name), value);
        }
    }

    /** The columns that are particular to the kind of model. */
    abstract List<PredictedColumn> columns(PredictionOptions options);

    private List<PredictedColumn> sharedColumns(PredictionOptions options) {
        List<PredictedColumn> columns = new ArrayList<>();
        if (options.withNovelty()) {
            columns.add(PredictedColumn.numbers("novelty", (outputs, cursor) -> cursor.novelty()));
        }
        if (options.withUnit()) {
            Lattice lattice = codebook().lattice();
            columns.add(PredictedColumn.numbers("unit", (outputs, cursor) -> cursor.winner()));
            columns.add(PredictedColumn.numbers("unit_row", (outputs, cursor) -> lattice.row(cursor.winner())));
            columns.add(PredictedColumn.numbers("unit_column", (outputs, cursor) -> lattice.column(cursor.winner())));
            columns.add(PredictedColumn.numbers("distance", (outputs, cursor) -> cursor.distance()));
        }
        return columns;
    }

    /** Writes the readout's outputs for one row, and returns this thread's cursor, which knows more about it. */
    Predictor.Cursor outputs(double[] row, double[] out) {
        inputs().check(row);
        Predictor.Cursor cursor = cursors.get();
        cursor.predict(row, out);
        return cursor;
    }

    /** Shows {@code visitor} each row of predictions with the same row of {@code truths}, in arrays that are reused. */
    static void compare(Table predictions, Table truths, BiConsumer<double[], double[]> visitor) {
        double[] predicted = new double[predictions.columns().size()];
        double[] truth = new double[truths.columns().size()];
        for (int index = 0; index < truths.blocks(); index++) {
            double[][] predictedBlock = predictions.block(index);
            double[][] truthBlock = truths.block(index);
            for (int r = 0; r < truths.rowsIn(index); r++) {
                visitor.accept(Table.row(predictedBlock, r, predicted), Table.row(truthBlock, r, truth));
            }
        }
    }

    static void requireLabelled(long rows, Table table) {
        if (rows == 0) {
            throw new DataException(
                    table.name() + " has no row with a value for every target, so there is nothing to evaluate");
        }
    }
}
