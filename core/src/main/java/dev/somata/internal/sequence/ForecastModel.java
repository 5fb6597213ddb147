package dev.somata.internal.sequence;

import dev.somata.PredictionOptions;
import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Printable;
import dev.somata.internal.check.Require;
import dev.somata.internal.dataset.Dataset;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.Intervals;
import dev.somata.internal.model.Readout;
import dev.somata.internal.table.Blocks;
import dev.somata.predictor.Errors;
import dev.somata.predictor.FitSummary;
import dev.somata.run.Workers;
import dev.somata.sequence.ForecastSummary;
import dev.somata.sequence.Skill;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stage and the readout behind it: everything that a forecaster is. Immutable and thread-safe. */
public record ForecastModel(ForecastDesign design, Fit fit, ForecastSummary summary) {
    public ForecastModel {
        Require.that(fit.targets().size() == design.outputs().size(), "the readout does not fit the targets");
    }

    public Stage stage() {
        return design.stage();
    }

    public Schema targets() {
        return design.targets();
    }

    public int horizon() {
        return design.horizon();
    }

    /** The same forecaster with the linear regression to which its readout fades, and that one's errors. */
    ForecastModel linear() {
        Readout fallback = fit.predictor().fallback();
        FitSummary old = fit.summary();
        if (fallback == null || !old.mapUsed()) {
            return this;
        }
        Intervals intervals = fit.intervals();
        double[][] errors = Arrays.stream(intervals.linearErrors())
                .mapToObj(error -> Arrays.stream(intervals.unitErrors()[0])
                        .map(unit -> error)
                        .toArray())
                .toArray(double[][]::new);
        Errors missed = old.linearRegression();
        return new ForecastModel(
                design,
                fit.with(fit.predictor().with(fallback))
                        .with(new Intervals(errors, intervals.linearErrors(), intervals.scores(), intervals.scales()))
                        .with(new FitSummary(
                                old.rows(),
                                old.validation(),
                                missed,
                                missed,
                                null,
                                null,
                                old.relevance(),
                                0,
                                false,
                                old.hints())),
                summary);
    }

    /**
     * A row of forecasts for each of the series', in the table's order. A row gets gaps if the known columns have no row
     * at the horizon.
     *
     * @param readout predicts from the stage's rows: {@code predicted_}, and maybe {@code lower_} and {@code upper_}
     */
    public Table predict(Series series, UnaryOperator<Table> readout, PredictionOptions options) {
        int[] unplanned = unplannedRows(series);
        Table forecasts =
                design.isDirect() ? fromPaths(series, readout, options) : fromSteps(series, readout, unplanned);
        if (unplanned.length > 0) {
            options.progress()
                    .notice("no forecast for " + unplanned.length
                            + " of the rows, because no row gives the known columns at their horizon;"
                            + " add rows that do, with the targets empty");
        }
        return forecasts;
    }

    /** The table's rows for whose horizon no row gives the known columns. */
    private int[] unplannedRows(Series series) {
        IntStream.Builder rows = IntStream.builder();
        series.forEach((sequence, i) -> {
            if (!series.isPlanned(sequence, i, horizon())) {
                rows.add(sequence.rows()[i]);
            }
        });
        return rows.build().toArray();
    }

    /** The readout's own columns are corrections, so only what it says of the map is kept. */
    private Table fromPaths(Series series, UnaryOperator<Table> readout, PredictionOptions options) {
        Table forecasts = new Rollout(this, series, horizon(), options).fromEachRow();
        if (!options.withNovelty() && !options.withUnit()) {
            return forecasts;
        }
        Table all = readout.apply(stage().rows(series));
        return forecasts.beside(series.inTableOrder(all.select(all.names().stream()
                .filter(name -> !name.matches("(?s)(predicted|lower|upper)_.*"))
                .toList())));
    }

    private Table fromSteps(Series series, UnaryOperator<Table> readout, int[] unplanned) {
        Table outputs = series.inTableOrder(readout.apply(stage().rows(series)));
        if (!design.predictsChange() && unplanned.length == 0) {
            return outputs;
        }
        double[][] cells = Series.cells(outputs);
        if (design.predictsChange()) {
            addLevels(series, outputs.names(), cells);
        }
        for (double[] column : cells) {
            Arrays.stream(unplanned).forEach(row -> column[row] = Double.NaN);
        }
        return series.tableOf(outputs.columns(), cells);
    }

    /** Turns the predicted changes, and their bounds, into levels. */
    private void addLevels(Series series, List<String> names, double[][] cells) {
        Actuals past = new Actuals(series, targets(), 0);
        for (int k = 0; k < targets().size(); k++) {
            for (String prefix : List.of("predicted_", "lower_", "upper_")) {
                int column = names.indexOf(prefix + targets().columns().get(k).name());
                for (int row = 0; column >= 0 && row < cells[column].length; row++) {
                    cells[column][row] = design.level(k, cells[column][row], past.latest(k, row));
                }
            }
        }
    }

    /**
     * The skill of predictions that stand in the table's order.
     *
     * @param warmUp the rows at each sequence's start that are not judged; if empty, as many as fill the memory
     */
    public Skill skill(Series series, Table predictions, OptionalInt warmUp) {
        Column first = targets().columns().get(0);
        // A class that training never saw gets a row too, and is always missed.
        Schema judged = !first.isText()
                ? targets()
                : new Schema(List.of(Column.text(
                        first.name(),
                        Stream.concat(
                                        fit.targets().columns().get(0).levels().stream(),
                                        Dataset.classes(series.table(), first.name(), Workers.ONE).levels().stream())
                                .distinct()
                                .toList())));
        Actuals actuals = new Actuals(series, judged, summary.season(), warmUp, null);
        SkillTally tally = actuals.tally();
        double[][] predicted = predictions.names().stream()
                .limit(targets().size())
                .map(predictions::numbers)
                .toArray(double[][]::new);
        int reach = stage().reach();
        series.forEach((sequence, i) -> {
            if (i >= warmUp.orElse(sequence.warmUp(reach))) {
                actuals.count(
                        tally,
                        sequence,
                        i,
                        horizon(),
                        Blocks.row(predicted, sequence.rows()[i], new double[predicted.length]),
                        1);
            }
        });
        Skill skill = tally.skill();
        if (skill.model().rows() == 0) {
            throw new DataException(series.table().name() + " has no row past the warm-up whose target is known "
                    + Printable.count(horizon(), "step") + " later, so there is nothing to evaluate");
        }
        return skill;
    }

    public Node toNode() {
        return design.toNode().put("summary", Node.of(summary)).put("readout", fit.toNode());
    }

    public static ForecastModel from(Node node) {
        return new ForecastModel(
                ForecastDesign.from(node),
                Fit.from(node.node("readout")),
                node.node("summary").as(ForecastSummary.class));
    }
}
