package dev.somata;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.NewGaps;
import dev.somata.internal.model.Predictor;
import dev.somata.internal.table.Blocks;
import dev.somata.map.Codebook;
import dev.somata.output.OutputFunction;
import dev.somata.predictor.FitSummary;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What a regressor and a classifier share: a map, an output function and a readout. Immutable and thread-safe. */
public abstract sealed class SupervisedModel implements Model permits Regressor, Classifier {
    private final Fit fit;
    private final NewGaps gaps;

    /** Each thread keeps one cursor, so that predicting a row allocates nothing. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Predictor.Cursor> cursors;

    SupervisedModel(Fit fit) {
        this.fit = fit;
        this.gaps = new NewGaps(fit);
        this.cursors = ThreadLocal.withInitial(fit.predictor()::cursor);
    }

    Fit parts() {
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

    /** At most 1 for a row like the training rows. From 1 to 2, predictions fade to linear regression. */
    public double novelty(double[] row) {
        return gaps.novelty(outputs(row, new double[fit.predictor().outputs()]).novelty(), row);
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
        return new SupervisedPrediction(fit, columns(options), options).of(table);
    }

    /** The columns that are particular to the kind of model. */
    abstract PredictedColumns<SupervisedPrediction.Predicted> columns(PredictionOptions options);

    /** @param suffix tells one target's columns from another's */
    List<String> contributionNames(String suffix) {
        return Stream.concat(
                        Stream.of("baseline" + suffix),
                        inputs().names().stream().map(input -> "contribution" + suffix + "_" + input))
                .toList();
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
        for (int index = 0; index < Blocks.of(truths).blocks(); index++) {
            double[][] predictedBlock = Blocks.of(predictions).block(index);
            double[][] truthBlock = Blocks.of(truths).block(index);
            for (int r = 0, count = Blocks.of(truths).rowsIn(index); r < count; r++) {
                visitor.accept(Blocks.row(predictedBlock, r, predicted), Blocks.row(truthBlock, r, truth));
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
