package dev.somata.report.internal.view;

import dev.somata.internal.check.Printable;
import dev.somata.predictor.Confusion;
import dev.somata.predictor.FitSummary;
import dev.somata.report.draw.Ink;
import dev.somata.report.internal.figure.Bars;
import dev.somata.report.internal.figure.ConfusionTable;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.view.Summary.Stat;
import dev.somata.report.internal.view.View.Section;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A classifier's held-out verdicts beside logistic regression's.
 *
 * @param noun what was classified, such as {@code row}
 */
record ClassComparison(Confusion own, Confusion linear, String noun) {
    private static final int MOST_BARS = 10;

    static ClassComparison of(FitSummary found, String noun) {
        return new ClassComparison(
                Objects.requireNonNull(found.confusion()), Objects.requireNonNull(found.linearConfusion()), noun);
    }

    private String baselineName() {
        return ErrorComparison.baselineName("logistic regression", own.rows(), linear.rows());
    }

    private String judged() {
        return Printable.count(own.rows(), "held-out " + noun);
    }

    /** The outcome, in a sentence. */
    String result() {
        return "Of the " + noun + "s that it had not seen, it put " + NumberFormats.percent(own.accuracy())
                + " in the right class.";
    }

    List<Stat> scores() {
        double rows = (double) own.rows();
        double commonest = (double) Arrays.stream(own.counts())
                .mapToLong(row -> Arrays.stream(row).sum())
                .max()
                .orElseThrow();
        return List.of(
                new Stat(
                        "Held-out accuracy",
                        NumberFormats.percent(own.accuracy()),
                        baselineName() + ": " + NumberFormats.percent(linear.accuracy())),
                new Stat("Mistakes", NumberFormats.whole(Math.round((1 - own.accuracy()) * rows)), "in " + judged()),
                new Stat(
                        "Classes",
                        NumberFormats.whole(own.classes().size()),
                        "the commonest has " + NumberFormats.percent(commonest / rows) + " of the " + noun + "s"));
    }

    List<View> views() {
        return List.of(
                View.single(
                        "confusion",
                        Section.ACCURACY,
                        "Confusion",
                        "What " + judged() + " were taken for. Everything off the diagonal is a mistake.",
                        title -> new ConfusionTable(title, own)),
                View.single(
                        "errors",
                        Section.ACCURACY,
                        "Beside " + baselineName(),
                        "The share of held-out " + noun
                                + "s that were misjudged, in all and by true class. Shorter is better.",
                        this::bars));
    }

    private Bars bars(String title) {
        List<Integer> classes = IntStream.range(0, own.classes().size())
                .boxed()
                .filter(c -> !Double.isNaN(missed(own, c)))
                .sorted(Comparator.comparingDouble(c -> -missed(own, c)))
                .limit(MOST_BARS)
                .sorted()
                .toList();
        Function<Confusion, double[]> lengths = confusion -> DoubleStream.concat(
                        DoubleStream.of(1 - confusion.accuracy()),
                        classes.stream().mapToDouble(c -> missed(confusion, c)))
                .toArray();
        return new Bars(
                        title,
                        "mistakes",
                        Stream.concat(Stream.of("all"), classes.stream().map(own.classes()::get))
                                .toList())
                .add("this model", lengths.apply(own), Ink.ACCENT)
                .add(baselineName(), lengths.apply(linear), Ink.BASELINE)
                .format(NumberFormats::percent);
    }

    /** The share of one of the model's classes that went wrong in {@code confusion}, which may not know the class. */
    private double missed(Confusion confusion, int ownClass) {
        int truth = confusion.classes().indexOf(own.classes().get(ownClass));
        if (truth < 0) {
            return Double.NaN;
        }
        long[] counts = confusion.counts(truth);
        return 1 - (double) counts[truth] / (double) Arrays.stream(counts).sum();
    }
}
