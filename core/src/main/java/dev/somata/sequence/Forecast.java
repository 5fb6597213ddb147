package dev.somata.sequence;

import dev.somata.check.DataException;
import dev.somata.check.Require;
import dev.somata.dataset.Dataset;
import dev.somata.encoder.Schema;
import dev.somata.predictor.Fit;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.store.Node;
import dev.somata.table.Column;
import dev.somata.table.Table;
import dev.somata.table.TableBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A stage and the readout behind it: everything that a forecaster is. Immutable and thread-safe. */
public record Forecast(ForecastDesign design, Fit fit, ForecastSummary summary) {
    public Forecast {
        Require.that(fit.targets().size() == design.targets().size(), "the readout does not fit the targets");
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

    /**
     * A row of forecasts for each of the series', in the table's order. A row gets gaps if the known columns have no row
     * at the horizon.
     *
     * @param readout predicts from the stage's rows: {@code predicted_}, and maybe {@code lower_} and {@code upper_}
     */
    public Table predict(Series series, UnaryOperator<Table> readout, Progress progress) {
        Table outputs = readout.apply(stage().rows(series));
        Actuals past = design.predictsChange() ? new Actuals(series, targets(), 0) : null;
        Map<Integer, Integer> targetOf = new HashMap<>();
        for (int k = 0; k < targets().size() && past != null; k++) {
            for (String prefix : List.of("predicted_", "lower_", "upper_")) {
                targetOf.put(outputs.names().indexOf(prefix + targets().names().get(k)), k);
            }
        }
        targetOf.remove(-1);
        Iterator<double[]> rows = Arrays.asList(outputs.toRows()).iterator();
        TableBuilder forecasts = new TableBuilder(outputs.columns().size());
        AtomicLong unplanned = new AtomicLong();
        series.forEach((sequence, i) -> {
            double[] row = rows.next();
            if (stage().channels().known() > 0 && sequence.rowAt(sequence.steps()[i] + horizon()) < 0) {
                Arrays.fill(row, Double.NaN);
                unplanned.incrementAndGet();
            } else if (past != null) {
                double[] latest = past.latest(sequence, i);
                targetOf.forEach((column, k) -> row[column] = design.level(k, row[column], latest[k]));
            }
            forecasts.add(row);
        });
        if (unplanned.get() > 0) {
            progress.notice("no forecast for " + unplanned
                    + " of the rows, because no row gives the known columns at their horizon;"
                    + " add rows that do, with the targets empty");
        }
        return series.inTableOrder(forecasts.build(series.table().name(), outputs.columns()));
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
        Actuals actuals = new Actuals(series, judged, summary.season());
        Skill.Tally tally = actuals.tally();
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
                        Table.row(predicted, sequence.rows()[i], new double[predicted.length]),
                        1);
            }
        });
        Skill skill = tally.skill();
        if (skill.model().rows() == 0) {
            throw new DataException(series.table().name() + " has no row past the warm-up whose target is known "
                    + horizon() + (horizon() == 1 ? " step" : " steps") + " later, so there is nothing to evaluate");
        }
        return skill;
    }

    public Node toNode() {
        return design.toNode().put("summary", summary.toNode()).put("readout", fit.toNode());
    }

    public static Forecast from(Node node) {
        return new Forecast(
                ForecastDesign.from(node), Fit.from(node.node("readout")), ForecastSummary.from(node.node("summary")));
    }
}
