package dev.somata.report.view;

import dev.somata.Regressor;
import dev.somata.encoder.Curve;
import dev.somata.predictor.Errors;
import dev.somata.report.draw.Ink;
import dev.somata.report.figure.Bars;
import dev.somata.report.figure.Digits;
import dev.somata.report.figure.Ramp;
import dev.somata.report.view.Summary.Stat;
import dev.somata.report.view.View.Section;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The views of a regressor. */
final class RegressorViews {
    private static final int MOST_BARS = 12;

    private final Regressor model;
    private final Request request;
    private final SupervisedViews shared;
    private final MapViews views;
    private final List<String> targets;
    private final Errors heldOut;
    private final Errors line;

    RegressorViews(Regressor model, Request request) {
        this.model = model;
        this.request = request;
        this.shared = new SupervisedViews(model, request);
        this.views = shared.views();
        this.targets = model.targets().names();
        this.heldOut = model.summary().heldOut();
        this.line = model.summary().straightLine();
    }

    Atlas atlas() {
        double[][] predicted = shared.atCentres(model::predict);
        views.add(new View(
                "prediction",
                Section.MAP,
                "Prediction",
                "What the model predicts at the centre of each unit's training rows.",
                View.panels(
                        targets,
                        (k, title) -> views.amounts(
                                title,
                                shared.totals(Column.numbers(title), unit -> predicted[unit][k])
                                        .means(model.codebook().lattice(), request.fewestRows()),
                                Ramp.VALUES,
                                ""))));
        views.add(new View(
                "error",
                Section.MAP,
                "Error",
                "The mean miss on held-out rows around each unit. Trust the model less where it is bright.",
                View.panels(targets, (k, title) -> views.amounts(title, expectedErrors(k, predicted), Ramp.HEAT, ""))));

        List<Stat> scores = new ArrayList<>(scores());
        shared.labelled().ifPresent(placed -> {
            Table truths = model.targets().bind(placed.census().table());
            new Misses(placed.census(), placed.predictions(), truths, request).addTo(views);
            Errors errors = errors(placed.predictions(), truths);
            if (errors.rows() > 0) {
                scores.add(new Stat(
                        "On " + placed.census().name(),
                        error(errors),
                        errorName() + " over " + Digits.count(errors.rows(), "row")));
            }
        });
        views.add(View.single(
                "errors",
                Section.ACCURACY,
                "Beside a straight line",
                "Errors on " + Digits.count(heldOut.rows(), "held-out row") + ". Shorter is better.",
                title -> comparison(title, heldOut, line, "straight line")));
        shared.addInputs(responses());
        return shared.atlas("Predicting " + Summary.list(targets), result(), scores);
    }

    private double[] expectedErrors(int target, double[][] predicted) {
        Curve curve = model.parts().predictor().readout().outputs().get(target).curve();
        double[] errors = model.parts().intervals().unitErrors()[target];
        return IntStream.range(0, errors.length)
                .mapToDouble(unit -> errors[unit] / curve.slope(predicted[unit][target]))
                .toArray();
    }

    /** The errors of the predictions' first columns, on the rows that have every value. */
    static Errors errors(Table predictions, Table truths) {
        Errors.Tally tally = new Errors.Tally(truths.names());
        double[] predicted = new double[truths.columns().size()], truth = new double[predicted.length];
        for (int index = 0; index < truths.blocks(); index++) {
            double[][] predictedBlock = predictions.block(index), trueBlock = truths.block(index);
            for (int r = 0; r < truths.rowsIn(index); r++) {
                tally.add(Table.row(predictedBlock, r, predicted), Table.row(trueBlock, r, truth), 1);
            }
        }
        return tally.errors();
    }

    /** Several targets may have different units, so their errors are shown against their spreads. */
    static Bars comparison(String title, Errors own, Errors other, String otherName) {
        List<Errors.Target> targets = own.targets().stream().limit(MOST_BARS).toList();
        boolean single = targets.size() == 1;
        Function<Errors, double[]> lengths = errors -> single
                ? new double[] {errors.rmse(), errors.mae()}
                : errors.targets().stream()
                        .limit(MOST_BARS)
                        .mapToDouble(Errors.Target::nrmse)
                        .toArray();
        return new Bars(
                        title,
                        single ? targets.get(0).name() : "RMSE over the target's standard deviation",
                        single
                                ? List.of("RMSE", "mean miss")
                                : targets.stream().map(Errors.Target::name).toList())
                .add("this model", lengths.apply(own), Ink.ACCENT)
                .add(otherName, lengths.apply(other), Ink.BASELINE);
    }

    private Responses responses() {
        double[] spreads = heldOut.targets().stream()
                .mapToDouble(target -> target.variance() > 0 ? Math.sqrt(target.variance()) : 1)
                .toArray();
        if (targets.size() == 1) {
            return new Responses(model, targets, model::predict, "change in " + targets.get(0), spreads[0] / 2);
        }
        return new Responses(
                model,
                targets,
                row -> {
                    double[] outputs = model.predict(row);
                    Arrays.setAll(outputs, k -> outputs[k] / spreads[k]);
                    return outputs;
                },
                "change, in std. deviations",
                0.5);
    }

    private String errorName() {
        return targets.size() == 1 ? "RMSE" : "relative RMSE";
    }

    private String error(Errors errors) {
        return targets.size() == 1 ? Digits.brief(errors.rmse()) : Digits.significant(100 * errors.nrmse(), 3) + "%";
    }

    private List<Stat> scores() {
        return List.of(
                new Stat(
                        "Variance explained",
                        Digits.percent(heldOut.r2()),
                        "on held-out rows; a straight line: " + Digits.percent(line.r2())),
                new Stat("Held-out " + errorName(), error(heldOut), "a straight line: " + error(line)),
                new Stat(
                        targets.size() == 1 ? "Mean miss" : "Mean distance from the truth",
                        Digits.brief(heldOut.meanDistance()),
                        "a straight line: " + Digits.brief(line.meanDistance())));
    }

    private String result() {
        double gain = line.nrmse() / heldOut.nrmse();
        if (heldOut.r2() < 0.05) {
            return "On rows that it had not seen, it does little or no better than always guessing the average.";
        }
        return "On rows that it had not seen, its error is "
                + (gain >= 2 && gain < 1e6
                        ? Digits.significant(gain, 2) + " times smaller than"
                        : gain > 1.02
                                ? Math.round(100 - 100 / gain) + "% smaller than"
                                : gain < 0.98 ? "larger than" : "about the same as")
                + " a straight line's.";
    }
}
