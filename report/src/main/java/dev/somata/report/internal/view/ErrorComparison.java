package dev.somata.report.internal.view;

import dev.somata.internal.check.Printable;
import dev.somata.internal.model.ErrorTally;
import dev.somata.internal.table.Blocks;
import dev.somata.predictor.Errors;
import dev.somata.report.draw.Ink;
import dev.somata.report.internal.figure.Bars;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.view.Summary.Stat;
import dev.somata.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A model's held-out errors beside a simple baseline's. Several targets may have different units, so their errors are told
 * against their spreads.
 *
 * @param baselineName such as {@code linear regression}
 */
record ErrorComparison(Errors own, String baselineName, Errors baseline) {
    private static final int MOST_BARS = 12;

    static ErrorComparison of(Errors own, Errors linear) {
        return new ErrorComparison(own, baselineName("linear regression", own.rows(), linear.rows()), linear);
    }

    /** A model that went on learning was judged on later rows than its baseline. */
    static String baselineName(String name, long ownRows, long baselineRows) {
        return ownRows == baselineRows ? name : name + " on other rows";
    }

    private boolean isSingle() {
        return own.targets().size() == 1;
    }

    private String measure() {
        return isSingle() ? "RMSE" : "relative RMSE";
    }

    private String shown(Errors errors) {
        return isSingle()
                ? NumberFormats.brief(errors.rmse())
                : NumberFormats.significant(100 * errors.nrmse(), 3) + "%";
    }

    List<Stat> scores() {
        return List.of(
                new Stat(
                        "Held-out variance explained",
                        NumberFormats.percent(own.r2()),
                        baselineName + ": " + NumberFormats.percent(baseline.r2())),
                new Stat("Held-out " + measure(), shown(own), baselineName + ": " + shown(baseline)),
                new Stat(
                        isSingle() ? "Held-out mean miss" : "Held-out mean distance",
                        NumberFormats.brief(own.meanDistance()),
                        baselineName + ": " + NumberFormats.brief(baseline.meanDistance())));
    }

    /** The error on the rows that have every true value, if there are any. */
    Optional<Stat> on(SupervisedViews.Placed placed) {
        Table predictions = placed.outcomes().predicted(),
                truths = Objects.requireNonNull(placed.outcomes().truths());
        ErrorTally tally = new ErrorTally(truths.names());
        double[] predicted = new double[truths.columns().size()], truth = new double[predicted.length];
        for (int index = 0; index < Blocks.of(truths).blocks(); index++) {
            double[][] predictedBlock = Blocks.of(predictions).block(index),
                    trueBlock = Blocks.of(truths).block(index);
            for (int r = 0, count = Blocks.of(truths).rowsIn(index); r < count; r++) {
                tally.add(Blocks.row(predictedBlock, r, predicted), Blocks.row(trueBlock, r, truth), 1);
            }
        }
        return Optional.of(tally.errors())
                .filter(errors -> errors.rows() > 0)
                .map(errors -> placed.stat(shown(errors), measure(), errors.rows()));
    }

    /** The outcome, in a sentence. */
    String result() {
        if (own.r2() < 0.05) {
            return "On rows that it had not seen, it does little or no better than always guessing the average.";
        }
        double gain = baseline.nrmse() / own.nrmse();
        String comparison = gain < 0.98 ? "larger than" : "about the same as";
        if (gain > 1.02) {
            comparison = (gain >= 2 && gain < 1e6
                            ? NumberFormats.significant(gain, 2) + " times"
                            : Math.round(100 - 100 / gain) + "%")
                    + " smaller than";
        }
        return "On rows that it had not seen, its error is " + comparison + " that of " + baselineName + ".";
    }

    View view() {
        List<String> targets =
                own.targets().stream().limit(MOST_BARS).map(Errors.Target::name).toList();
        return View.single(
                "errors",
                View.Section.ACCURACY,
                "Beside " + baselineName,
                "Errors on " + Printable.count(own.rows(), "held-out row") + ". Shorter is better.",
                title -> new Bars(
                                title,
                                isSingle() ? targets.get(0) : "RMSE over the target's standard deviation",
                                isSingle() ? List.of("RMSE", "mean miss") : targets)
                        .add("this model", lengths(own), Ink.ACCENT)
                        .add(baselineName, lengths(baseline), Ink.BASELINE));
    }

    private double[] lengths(Errors errors) {
        return isSingle()
                ? new double[] {errors.rmse(), errors.mae()}
                : errors.targets().stream()
                        .limit(MOST_BARS)
                        .mapToDouble(Errors.Target::nrmse)
                        .toArray();
    }
}
