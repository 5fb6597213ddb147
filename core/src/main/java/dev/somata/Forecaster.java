package dev.somata;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Internals;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.internal.sequence.ForecastCursor;
import dev.somata.internal.sequence.ForecastDesign;
import dev.somata.internal.sequence.ForecastModel;
import dev.somata.internal.sequence.Rollout;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Stage;
import dev.somata.online.LearningOptions;
import dev.somata.run.Progress;
import dev.somata.sequence.ForecastSummary;
import dev.somata.sequence.Skill;
import dev.somata.sequence.Stepper;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/**
 * Forecasts the path of the targets after each series, or on each row the targets {@link #horizon()} steps later. It is a stage that remembers, in front of an ordinary
 * regressor or classifier. Immutable and thread-safe.
 *
 * <pre>{@code
 * Forecaster model = SequenceModel.trainer().time("month").steps(12).fit(history, "sales");
 * Table nextYear = model.roll(history, 12);
 * }</pre>
 */
public final class Forecaster implements SequenceModel {
    static final String KIND = "forecaster";

    private final ForecastModel forecast;
    private final SupervisedModel readout;

    Forecaster(ForecastModel forecast) {
        this.forecast = forecast;
        this.readout = ModelKinds.of(forecast.fit());
    }

    /** Predicts the next step of these columns, with everything tuned. */
    public static Forecaster fit(Table table, String... targets) {
        return SequenceModel.trainer().fit(table, targets);
    }

    public static Forecaster load(Path file) {
        return Model.load(file, Forecaster.class);
    }

    ForecastDesign design() {
        return forecast.design();
    }

    Stage stage() {
        return forecast.stage();
    }

    public Schema targets() {
        return forecast.targets();
    }

    public int horizon() {
        return forecast.horizon();
    }

    /** The steps ahead that the model was fitted and judged for. */
    public int steps() {
        return forecast.design().steps();
    }

    /** The model behind the stage. Its targets may be changes, or the corrections to a smoothed path. */
    @Override
    public SupervisedModel behind() {
        return readout;
    }

    @Override
    public Forecaster groupedBy(String column) {
        return new Forecaster(
                new ForecastModel(forecast.design().with(stage().groupedBy(column)), forecast.fit(), summary()));
    }

    public ForecastSummary summary() {
        return forecast.summary();
    }

    @Override
    public Table predict(Table table) {
        return predict(table, PredictionOptions.defaults());
    }

    public Table predict(Table table, PredictionOptions options) {
        return predict(series(table, options), options);
    }

    /** On each row, the forecast for another number of steps later than the model's horizon. */
    public Table predict(Table table, int steps, PredictionOptions options) {
        return new Rollout(forecast, series(table, options), steps, options).fromEachRow();
    }

    private Table predict(Series series, PredictionOptions options) {
        return forecast.predict(series, rows -> readout.predict(rows, options), options);
    }

    private Series series(Table table, PredictionOptions options) {
        Require.that(!options.withContributions(), "contributions need a regressor or a classifier, not a forecaster");
        return new Series(table, stage().channels(), options.progress());
    }

    /** The errors on the rows that have a full memory behind them, beside those of repeating the past. */
    public Skill evaluate(Table table) {
        return evaluate(table, OptionalInt.empty(), PredictionOptions.defaults());
    }

    /** As {@link #evaluate(Table)}. The first {@code warmUp} rows of each sequence only fill the memory; if empty, as many as it holds. */
    public Skill evaluate(Table table, OptionalInt warmUp, PredictionOptions options) {
        Series series = series(table, options);
        return forecast.skill(series, predict(series, options.progress(Progress.SILENT)), warmUp);
    }

    /**
     * Forecasts the steps after each sequence's last target, each with its time. Later rows, whose targets are
     * empty, supply the known columns.
     */
    public Table roll(Table table, int steps) {
        return roll(table, steps, PredictionOptions.defaults());
    }

    public Table roll(Table table, int steps, PredictionOptions options) {
        return new Rollout(forecast, series(table, options), steps, options).future();
    }

    /** The errors of {@link #roll} at 1, 2 and up to {@code steps} steps ahead, from up to 200 starts. */
    public List<Skill> evaluateRolled(Table table, int steps) {
        return evaluateRolled(table, steps, OptionalInt.empty(), PredictionOptions.defaults());
    }

    public List<Skill> evaluateRolled(Table table, int steps, OptionalInt warmUp, PredictionOptions options) {
        return new Rollout(forecast, series(table, options), steps, options).skills(warmUp);
    }

    /** A learner that starts as this model. */
    public ForecastLearner learner(LearningOptions options) {
        return new ForecastLearner(forecast.design(), Learner.of(readout, options.allowGaps()));
    }

    public Stepper stepper() {
        return Internals.make(Stepper.class, new ForecastCursor(forecast));
    }

    Node toNode() {
        return new Node().put("kind", KIND).putAll(forecast.toNode());
    }

    static Forecaster from(Node node) {
        return new Forecaster(ForecastModel.from(node));
    }

    @Override
    public String toString() {
        return "Forecaster of " + String.join(", ", targets().names()) + " at horizon " + horizon();
    }
}
