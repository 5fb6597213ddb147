package dev.somata.report.internal.view;

import dev.somata.Classifier;
import dev.somata.Forecaster;
import dev.somata.Regressor;
import dev.somata.internal.check.Printable;
import dev.somata.internal.sequence.LagSpec;
import dev.somata.internal.sequence.PathSpec;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Stage;
import dev.somata.internal.sequence.Timeline;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.Dates;
import dev.somata.predictor.Errors;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.view.Summary.Stat;
import dev.somata.sequence.Skill;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The views of a forecaster. With data, its predictions and errors are in the targets' own units, whatever the model behind its stage predicts. */
final class ForecasterViews {
    private final Forecaster model;
    private final ViewOptions request;
    private final List<String> targets;
    private final Skill skill;
    private final @Nullable Series series;
    private final @Nullable Outcomes outcomes;

    ForecasterViews(Forecaster model, ViewOptions request) {
        this.model = model;
        this.request = request;
        this.targets = model.targets().names();
        this.skill = model.summary().heldOut();
        this.series = SequenceViews.series(model, request);
        this.outcomes = series == null ? null : outcomes(series);
    }

    ViewSet viewSet() {
        SequenceViews shared = new SequenceViews(model, series, targets, request, this::viewsBehind);
        Summary plain = shared.behind().summary();
        String headline = model.horizon() == 0
                ? "Predicting " + Summary.list(targets) + " from the steps so far"
                : "Forecasting " + Summary.list(targets) + ", " + (model.steps() > model.horizon() ? "up to " : "")
                        + Printable.count(model.steps(), "step") + " ahead";
        String lead = plain.lead();
        List<Stat> scores = new ArrayList<>(plain.scores());
        Errors lastValue = skill.lastValue();
        if (model.behind() instanceof Regressor) {
            lead = "The model learned from "
                    + Printable.count(model.behind().summary().rows(), "step") + ". "
                    + comparison().result();
            if (model.steps() > model.horizon()) {
                lead += " Held out were " + model.summary().validation() + ".";
                scores.replaceAll(stat -> stat.label().startsWith("On ")
                        ? new Stat(
                                stat.label() + ", " + Printable.count(model.horizon(), "step") + " ahead",
                                stat.value(),
                                stat.remark())
                        : stat);
            }
            if (series != null && outcomes != null && request.withRows()) {
                shared.views().addAll(0, new ForecastCharts(model, series, request.prediction()).views(outcomes));
            }
        } else if (lastValue != null) {
            scores.add(new Stat(
                    "Repeating the last value", NumberFormats.percent(1 - lastValue.mae()), "held-out accuracy"));
        }
        if (series == null && output() == RegressorViews.Output.CHANGE) {
            shared.views()
                    .replaceAll(view -> view.name().equals("prediction")
                            ? new View(view.name(), view.section(), "Predicted change", view.caption(), view.panels())
                            : view);
        }
        return shared.viewSet(
                new Summary(headline, lead, scores, plain.findings(), plain.settings()),
                LagSpec.of(model).memory());
    }

    private RegressorViews.Output output() {
        if (Stage.of(model).path().isPresent()) {
            return RegressorViews.Output.CORRECTION;
        }
        return LagSpec.of(model).form() == LagSpec.Form.LEVEL
                ? RegressorViews.Output.LEVEL
                : RegressorViews.Output.CHANGE;
    }

    private ErrorComparison comparison() {
        Errors lastValue = skill.lastValue();
        return lastValue == null
                ? ErrorComparison.of(skill.model(), model.behind().summary().linearRegression())
                : new ErrorComparison(skill.model(), "repeating the last value", lastValue);
    }

    /** Of a whole path's corrections, only those at the horizon are shown. */
    private ViewSet viewsBehind(ViewOptions staged) {
        if (model.behind() instanceof Classifier classifier) {
            return ClassifierViews.of(classifier, staged, outcomes);
        }
        Optional<PathSpec> path = Stage.of(model).path();
        List<Integer> outputs = IntStream.range(0, targets.size())
                .mapToObj(k ->
                        path.map(spec -> k * spec.steps() + model.horizon() - 1).orElse(k))
                .toList();
        return new RegressorViews((Regressor) model.behind(), staged, outputs, outcomes)
                .viewSet(comparison(), output());
    }

    private Outcomes outcomes(Series steps) {
        Table data = steps.table();
        Table predictions = model.predict(
                data,
                model.behind() instanceof Classifier ? request.prediction().probabilities() : request.prediction());
        Table truths = Outcomes.truths(
                model.behind() instanceof Classifier ? model.behind().targets() : model.targets(),
                data,
                request.workers());
        return Outcomes.of(model.targets(), predictions, truths == null ? null : atHorizon(steps, truths))
                .with(context(steps));
    }

    /** For each row, the targets at its horizon; gaps while the memory fills. */
    private Table atHorizon(Series steps, Table truths) {
        double[][] cells = truths.toRows(), later = new double[cells.length][];
        double[] unknown = Blocks.gaps(targets.size());
        int reach = Stage.of(model).reach();
        steps.forEach((sequence, i) -> {
            int row = sequence.rowAt(sequence.steps()[i] + model.horizon());
            later[sequence.rows()[i]] = row >= 0 && i >= sequence.warmUp(reach) ? cells[row] : unknown;
        });
        return Table.of(later, truths.columns());
    }

    /** Each row's sequence, and the time that its forecast is for. */
    private Table context(Series steps) {
        Timeline timeline = steps.channels().timeline();
        double[] times = new double[Math.toIntExact(steps.table().rows())];
        steps.forEach((sequence, i) ->
                times[sequence.rows()[i]] = timeline.timeAt(sequence, sequence.steps()[i] + model.horizon()));
        Table plain = Table.ofNumbers(timeline.time().isEmpty() ? "forecast for step" : "forecast for", times);
        Column time = plain.columns().get(0).with(timeline.isDated() ? Map.of(Dates.LAYOUT, "uuuu-M-d") : Map.of());
        return steps.table()
                .select(timeline.group().stream().toList())
                .beside(Blocks.view(plain, List.of(time), Blocks.of(plain)::block));
    }
}
