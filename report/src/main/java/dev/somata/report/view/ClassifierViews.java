package dev.somata.report.view;

import dev.somata.Classifier;
import dev.somata.predictor.Confusion;
import dev.somata.report.draw.Ink;
import dev.somata.report.figure.Bars;
import dev.somata.report.figure.ConfusionTable;
import dev.somata.report.figure.Digits;
import dev.somata.report.view.Summary.Stat;
import dev.somata.report.view.SupervisedViews.Placed;
import dev.somata.report.view.View.Section;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The views of a classifier. */
final class ClassifierViews {
    private final Classifier model;
    private final SupervisedViews shared;
    private final MapViews views;
    private final Column target;
    private final Confusion heldOut;
    private final Confusion line;

    ClassifierViews(Classifier model, Request request) {
        this.model = model;
        this.shared = new SupervisedViews(model, request);
        this.views = shared.views();
        this.target = model.targets().columns().get(0);
        this.heldOut = Objects.requireNonNull(model.summary().confusion());
        this.line = Objects.requireNonNull(model.summary().straightLineConfusion());
    }

    Atlas atlas() {
        if (UnitTotals.suits(target)) {
            double[][] classes =
                    shared.atCentres(row -> new double[] {model.classes().indexOf(model.predict(row))});
            views.add(new View(
                    "prediction",
                    Section.MAP,
                    "Prediction",
                    "The class that the model predicts at the centre of each unit's training rows.",
                    views.plane(shared.totals(target, unit -> classes[unit][0])).stream()
                            .toList()));
        }
        views.add(View.single(
                "confusion",
                Section.ACCURACY,
                "Confusion",
                "What " + Digits.count(heldOut.rows(), "held-out row")
                        + " were taken for. Everything off the diagonal is a mistake.",
                title -> new ConfusionTable(title, heldOut)));
        views.add(View.single(
                "errors",
                Section.ACCURACY,
                "Beside a straight line",
                "The share of held-out rows that were misjudged. Shorter is better.",
                this::comparison));

        long mistakes = Math.round((1 - heldOut.accuracy()) * (double) heldOut.rows());
        double commonest = Arrays.stream(heldOut.counts())
                .mapToLong(row -> Arrays.stream(row).sum())
                .max()
                .orElseThrow();
        List<Stat> scores = new ArrayList<>(List.of(
                new Stat(
                        "Held-out accuracy",
                        Digits.percent(heldOut.accuracy()),
                        "a straight line: " + Digits.percent(line.accuracy())),
                new Stat("Mistakes", Digits.whole(mistakes), "in " + Digits.count(heldOut.rows(), "held-out row")),
                new Stat(
                        "Classes",
                        Digits.whole(model.classes().size()),
                        "the commonest has " + Digits.percent(commonest / (double) heldOut.rows()) + " of the rows")));
        shared.labelled().flatMap(this::addTruths).ifPresent(scores::add);
        shared.addInputs(new Responses(model, model.classes(), model::probabilities, "change in probability", 0.1));
        return shared.atlas(
                "Predicting " + target.name(),
                "Of the rows that it had not seen, it put " + Digits.percent(heldOut.accuracy())
                        + " in the right class.",
                scores);
    }

    /** Adds the map of the data's own classes, and returns the accuracy on it. */
    private Optional<Stat> addTruths(Placed placed) {
        Census census = placed.census();
        views.take(target.name());
        Table given = census.table().select(List.of(target.name())),
                truths = model.targets().bind(given);
        if (UnitTotals.suits(target)) {
            views.addClasses(views.plane(census.totals(truths).get(0)).stream().toList());
        }
        long rows = 0, right = 0;
        for (int index = 0; index < truths.blocks(); index++) {
            double[] written = given.block(index)[0],
                    truth = truths.block(index)[0],
                    predicted = placed.predictions().block(index)[0];
            for (int r = 0; r < truth.length; r++) {
                rows += Double.isNaN(written[r]) ? 0 : 1;
                right += truth[r] == predicted[r] ? 1 : 0;
            }
        }
        return rows == 0
                ? Optional.empty()
                : Optional.of(new Stat(
                        "On " + census.name(),
                        Digits.percent((double) right / rows),
                        "accuracy over " + Digits.count(rows, "row")));
    }

    private Bars comparison(String title) {
        List<Integer> classes = IntStream.range(0, heldOut.classes().size())
                .boxed()
                .filter(c -> !Double.isNaN(missed(heldOut, c)))
                .sorted(Comparator.comparingDouble(c -> -missed(heldOut, c)))
                .limit(10)
                .sorted()
                .toList();
        Function<Confusion, double[]> lengths = confusion -> DoubleStream.concat(
                        DoubleStream.of(1 - confusion.accuracy()),
                        classes.stream().mapToDouble(c -> missed(confusion, c)))
                .toArray();
        return new Bars(
                        title,
                        "mistakes",
                        Stream.concat(Stream.of("all rows"), classes.stream().map(heldOut.classes()::get))
                                .toList())
                .add("this model", lengths.apply(heldOut), Ink.ACCENT)
                .add("straight line", lengths.apply(line), Ink.BASELINE)
                .format(Digits::percent);
    }

    private static double missed(Confusion confusion, int truth) {
        long[] counts = confusion.counts()[truth];
        return 1 - (double) counts[truth] / Arrays.stream(counts).sum();
    }
}
