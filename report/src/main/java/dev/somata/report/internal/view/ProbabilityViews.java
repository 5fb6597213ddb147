package dev.somata.report.internal.view;

import dev.somata.internal.check.Names;
import dev.somata.internal.check.Printable;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.Sample;
import dev.somata.report.draw.Ink;
import dev.somata.report.internal.figure.Figure;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.figure.Palette;
import dev.somata.report.internal.figure.Scale;
import dev.somata.report.internal.figure.XyChart;
import dev.somata.report.internal.view.View.Section;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How good a classifier's probabilities are, on a sample of the data's labelled rows. */
final class ProbabilityViews {
    private static final int MOST_CELLS = 1_000_000;
    private static final int MOST_ROWS = 20_000;
    private static final int BINS = 10;
    private static final int ROWS_PER_BIN = 10;
    private static final int MOST_THRESHOLDS = 100;
    private static final int MOST_LINES = 7;
    private static final Scale WHOLE = Scale.spanning(0, 1);

    /** The normal quantile of a 90% interval. */
    private static final double Z = 1.645;

    /** A probability, and whether what it was given for is true. */
    private record Claim(double probability, boolean right) {}

    /** What taking every row from {@code threshold} on for a class would give. */
    private record Cut(double threshold, double recall, double precision) {}

    /** @param average the average precision, over all thresholds */
    private record Curve(int of, List<Cut> cuts, double average) {}

    private final List<String> classes;
    private final String noun;
    private final String source;

    /** The true class, the predicted one, and then the probabilities. */
    private final List<double[]> rows;

    /** @param noun what was classified, such as {@code row} */
    ProbabilityViews(Outcomes outcomes, String noun, String source) {
        this.classes = outcomes.predicted().columns().get(0).levels();
        this.noun = noun;
        this.source = source;
        int limit = Math.min(MOST_ROWS, MOST_CELLS / classes.size());
        Table truths = Objects.requireNonNull(outcomes.truths());
        double[][] cells = Stream.of(truths, outcomes.predicted(), outcomes.probabilities())
                .flatMap(table -> Arrays.stream(Sample.of(table, limit, 0).toColumns()))
                .toArray(double[][]::new);
        this.rows = Arrays.stream(Blocks.transposed(cells, cells[0].length))
                .filter(row -> !Double.isNaN(row[0] + row[1]))
                .toList();
    }

    List<View> views() {
        if (rows.size() < ROWS_PER_BIN) {
            return List.of();
        }
        String on = " On " + source + ".";
        return List.of(
                View.single(
                        "calibration",
                        Section.ACCURACY,
                        "Calibration",
                        "How often a probability comes true. Below the dashed line, it was too high." + on,
                        this::calibration),
                View.single(
                        "precision-recall",
                        Section.ACCURACY,
                        "Precision and recall",
                        "What each threshold gives, with the average precision"
                                + (classes.size() > MOST_LINES ? ", for the " + MOST_LINES + " hardest classes." : ".")
                                + on,
                        this::precisionAndRecall));
    }

    /** Of two classes, the rarer one. */
    private int positive() {
        return 2 * rows.stream().filter(row -> row[0] == 0).count() < rows.size() ? 0 : 1;
    }

    /** The least probability first. */
    private List<Claim> claims(ToIntFunction<double[]> about) {
        return rows.stream()
                .map(row -> new Claim(row[2 + about.applyAsInt(row)], row[0] == about.applyAsInt(row)))
                .sorted(Comparator.comparingDouble(Claim::probability))
                .toList();
    }

    private Figure calibration(String title) {
        boolean two = classes.size() == 2;
        int positive = positive();
        List<List<Claim>> bins = bins(claims(row -> two ? positive : (int) row[1]));
        double[] said = bins.stream()
                .mapToDouble(bin ->
                        bin.stream().mapToDouble(Claim::probability).average().orElseThrow())
                .toArray();
        double[] found = bins.stream()
                .mapToDouble(bin -> (double) bin.stream().filter(Claim::right).count() / bin.size())
                .toArray();
        IntFunction<double[]> bounds = sign -> IntStream.range(0, found.length)
                .mapToDouble(b -> wilson(found[b], bins.get(b).size(), sign * Z))
                .toArray();
        return new XyChart(
                        title,
                        "probability of " + (two ? classes.get(positive) : "the predicted class"),
                        "share that came true")
                .diagonal(WHOLE)
                .band(
                        bins.size() > 1 ? "90% interval" : "",
                        said,
                        bounds.apply(-1),
                        bounds.apply(1),
                        Ink.ACCENT.faded(0.2))
                .line("", said, found, Ink.ACCENT)
                .dots("", said, found, Ink.ACCENT)
                .notes(
                        said,
                        found,
                        b -> List.of(
                                Printable.count(bins.get(b).size(), noun),
                                "mean probability " + NumberFormats.percent(said[b]),
                                "came true " + NumberFormats.percent(found[b])));
    }

    /** Tenths of probability, of which those with few rows join the next. */
    private static List<List<Claim>> bins(List<Claim> claims) {
        IntUnaryOperator tenth = i -> Math.min(BINS - 1, (int) (BINS * claims.get(i).probability));
        List<List<Claim>> bins = new ArrayList<>();
        for (int from = 0, to = ROWS_PER_BIN; to <= claims.size(); to++) {
            if (to == claims.size()
                    || (Math.min(to - from, claims.size() - to) >= ROWS_PER_BIN
                            && tenth.applyAsInt(to) > tenth.applyAsInt(to - 1))) {
                bins.add(claims.subList(from, to));
                from = to;
            }
        }
        return bins;
    }

    /** One end of Wilson's interval for a share. */
    private static double wilson(double share, int count, double z) {
        return (share
                        + z * z / (2 * count)
                        + z * Math.sqrt(share * (1 - share) / count + z * z / (4.0 * count * count)))
                / (1 + z * z / count);
    }

    private Figure precisionAndRecall(String title) {
        List<Curve> curves = (classes.size() == 2 ? IntStream.of(positive()) : IntStream.range(0, classes.size()))
                .mapToObj(this::curve)
                .filter(curve -> curve.average > 0)
                .sorted(Comparator.comparingDouble(Curve::average))
                .limit(MOST_LINES)
                .sorted(Comparator.comparing(curve -> Names.sortKey(classes.get(curve.of))))
                .toList();
        XyChart chart = new XyChart(title, "recall", "precision")
                .size(440, 0.92)
                .xScale(values -> WHOLE)
                .yScale(values -> WHOLE);
        List<Cut> cuts = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < curves.size(); i++) {
            Curve curve = curves.get(i);
            chart.line(
                    classes.get(curve.of) + ": " + NumberFormats.brief(curve.average),
                    DoubleStream.concat(DoubleStream.of(0), curve.cuts.stream().mapToDouble(Cut::recall))
                            .toArray(),
                    DoubleStream.concat(
                                    DoubleStream.of(curve.cuts.get(0).precision),
                                    curve.cuts.stream().mapToDouble(Cut::precision))
                            .toArray(),
                    Palette.series(i));
            cuts.addAll(curve.cuts);
            curve.cuts.forEach(cut -> names.add(classes.get(curve.of)));
        }
        return chart.notes(
                cuts.stream().mapToDouble(Cut::recall).toArray(),
                cuts.stream().mapToDouble(Cut::precision).toArray(),
                i -> List.of(
                        names.get(i) + " from probability " + NumberFormats.brief(cuts.get(i).threshold),
                        "recall " + NumberFormats.percent(cuts.get(i).recall),
                        "precision " + NumberFormats.percent(cuts.get(i).precision)));
    }

    /** The cuts lie several rows apart, and end where every row of the class is found. */
    private Curve curve(int of) {
        List<Claim> claims = claims(row -> of);
        long all = claims.stream().filter(Claim::right).count(), found = 0, counted = 0, foundAtCut = 0;
        List<Cut> cuts = new ArrayList<>();
        double average = 0;
        for (int taken = 1, takenAtCut = 0; counted < all; taken++) {
            Claim claim = claims.get(claims.size() - taken);
            found += claim.right ? 1 : 0;
            if (taken < claims.size() && claims.get(claims.size() - taken - 1).probability == claim.probability) {
                continue;
            }
            average += (double) ((found - counted) * found) / taken / (double) all;
            counted = found;
            if (found == all
                    || (taken - takenAtCut >= ViewOptions.FEWEST_HIDDEN
                            && (found - foundAtCut) * MOST_THRESHOLDS >= all)) {
                cuts.add(new Cut(claim.probability, (double) found / (double) all, (double) found / taken));
                takenAtCut = taken;
                foundAtCut = found;
            }
        }
        return new Curve(of, cuts, average);
    }
}
