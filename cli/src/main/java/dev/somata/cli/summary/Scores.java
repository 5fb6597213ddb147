package dev.somata.cli.summary;

import dev.somata.cli.terminal.Page;
import dev.somata.predictor.Confusion;
import dev.somata.predictor.Errors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out how well a model predicts, beside a baseline where that is known. */
public final class Scores {
    /** A larger confusion table does not fit a screen, so only its worst cells are listed. */
    private static final int MOST_CLASSES = 12;

    private static final int WORST = 8;

    private Scores() {}

    public static void add(Page page, Errors errors, @Nullable Errors linear) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("target", "RMSE", "MAE", "nRMSE", "R2", linear == null ? "" : "linear regression's nRMSE"));
        for (int k = 0; k < errors.targets().size(); k++) {
            Errors.Target target = errors.targets().get(k);
            rows.add(row(
                    target.name(),
                    Page.number(target.rmse()),
                    Page.number(target.mae()),
                    target.nrmse(),
                    linear == null ? null : linear.targets().get(k).nrmse()));
        }
        if (errors.targets().size() > 1) {
            rows.add(row(
                    "(all)",
                    Page.number(errors.rmse()),
                    Page.number(errors.mae()),
                    errors.nrmse(),
                    linear == null ? null : linear.nrmse()));
        }
        page.table(rows);
        if (errors.targets().size() > 1) {
            page.fact(
                    "mean distance",
                    Page.number(errors.meanDistance())
                            + (linear == null
                                    ? ""
                                    : " (linear regression: " + Page.number(linear.meanDistance()) + ")"));
        }
    }

    private static List<String> row(String name, String rmse, String mae, double nrmse, @Nullable Double linear) {
        return List.of(
                name,
                rmse,
                mae,
                Page.fixed(nrmse, 4),
                Page.fixed(1 - nrmse * nrmse, 4),
                linear == null ? "" : Page.fixed(linear, 4));
    }

    /** Adds the scores of classes, beside those of always predicting the classes' shares. */
    public static void add(Page page, Confusion confusion) {
        add(page, confusion, "class shares", confusion.baseline());
    }

    /** Adds the scores of classes, beside those of a baseline of this name. */
    public static void add(Page page, Confusion confusion, String name, @Nullable Confusion baseline) {
        BiConsumer<String, Function<Confusion, String>> fact = (label, score) -> page.fact(
                label,
                score.apply(confusion) + (baseline == null ? "" : " (" + name + ": " + score.apply(baseline) + ")"));
        fact.accept("accuracy", scores -> Page.percent(scores.accuracy()));
        if (!Double.isNaN(confusion.logLoss())) {
            fact.accept("log loss", scores -> Page.number(scores.logLoss()));
            fact.accept("Brier score", scores -> Page.number(scores.brier()));
        }
        if (!Double.isNaN(confusion.auc())) {
            fact.accept("AUC", scores -> Page.fixed(scores.auc(), 4));
        }
        page.gap().table(confusion.classes().size() <= MOST_CLASSES ? whole(confusion) : worst(confusion));
        page.gap().table(byClass(confusion, name, baseline));
    }

    /** Every class, or of many, those with the least recall. */
    private static List<List<String>> byClass(Confusion confusion, String name, @Nullable Confusion baseline) {
        IntStream all = IntStream.range(0, confusion.classes().size());
        Stream<Integer> shown = confusion.classes().size() <= MOST_CLASSES
                ? all.boxed()
                : all.boxed()
                        .sorted(Comparator.comparingDouble(confusion::recall))
                        .limit(WORST);
        return Stream.concat(
                        Stream.of(List.of("class", "precision", "recall", baseline == null ? "" : "by " + name)),
                        shown.map(c -> List.of(
                                confusion.classes().get(c),
                                share(confusion.precision(c)),
                                share(confusion.recall(c)),
                                baseline == null
                                        ? ""
                                        : share(baseline.precision(c)) + ", " + share(baseline.recall(c)))))
                .toList();
    }

    private static String share(double value) {
        return Double.isNaN(value) ? "none" : Page.percent(value);
    }

    private static List<List<String>> whole(Confusion confusion) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(Stream.of("true \\ predicted"), confusion.classes().stream())
                .toList());
        for (int c = 0; c < confusion.classes().size(); c++) {
            rows.add(Stream.concat(
                            Stream.of(confusion.classes().get(c)),
                            Arrays.stream(confusion.counts(c)).mapToObj(Long::toString))
                    .toList());
        }
        return rows;
    }

    private record Mistake(String truth, String predicted, long rows) {}

    private static List<List<String>> worst(Confusion confusion) {
        List<String> classes = confusion.classes();
        long[][] counts = confusion.counts();
        Stream<List<String>> mistakes = IntStream.range(0, classes.size())
                .boxed()
                .flatMap(truth -> IntStream.range(0, classes.size())
                        .filter(predicted -> predicted != truth && counts[truth][predicted] > 0)
                        .mapToObj(predicted ->
                                new Mistake(classes.get(truth), classes.get(predicted), counts[truth][predicted])))
                .sorted(Comparator.comparingLong(Mistake::rows).reversed())
                .limit(WORST)
                .map(mistake -> List.of(mistake.truth(), mistake.predicted(), Long.toString(mistake.rows())));
        return Stream.concat(Stream.of(List.of("most often missed", "taken for", "rows")), mistakes)
                .toList();
    }
}
