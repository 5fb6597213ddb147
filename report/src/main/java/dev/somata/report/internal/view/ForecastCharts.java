package dev.somata.report.internal.view;

import dev.somata.Forecaster;
import dev.somata.PredictionOptions;
import dev.somata.internal.check.Printable;
import dev.somata.internal.sequence.ForecastDesign;
import dev.somata.internal.sequence.Sequence;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Timeline;
import dev.somata.report.draw.Ink;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.figure.Palette;
import dev.somata.report.internal.figure.Scale;
import dev.somata.report.internal.figure.XyChart;
import dev.somata.report.internal.view.View.Panel;
import dev.somata.report.internal.view.View.Section;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A forecaster's numbers along the time of their series. */
record ForecastCharts(Forecaster model, Series series, PredictionOptions options) {
    private static final int SHOWN_STEPS = 240;
    private static final int STEPS_ON_A_PHONE = 60;
    private static final int SHOWN_SERIES = 4;
    private static final double COVERAGE = 0.9;

    /** The forecasts for these steps, and their bounds if there are any: {@code predicted_}, {@code lower_} and {@code upper_}. */
    private record Path(long[] steps, Table values) {}

    List<View> views(Outcomes outcomes) {
        return (model.horizon() == 0 ? Stream.of(past(outcomes)) : Stream.of(ahead(), past(outcomes)))
                .filter(view -> !view.panels().isEmpty())
                .toList();
    }

    private Timeline timeline() {
        return series.channels().timeline();
    }

    private XyChart chart(String title, String target) {
        XyChart chart = new XyChart(
                title,
                timeline().time().isEmpty()
                        ? "step"
                        : String.join(" ", timeline().time()),
                target);
        return timeline().isDated() ? chart.xScale(Scale::ofDates) : chart;
    }

    private double[] times(Sequence sequence, long[] steps) {
        return Arrays.stream(steps)
                .mapToDouble(step -> timeline().timeAt(sequence, step))
                .toArray();
    }

    private static String number(double value) {
        return Math.abs(value) < 1e4 ? NumberFormats.significant(value, 4) : NumberFormats.brief(value);
    }

    /** The first series' last steps, and the path after them. */
    private View ahead() {
        List<Panel> panels = new ArrayList<>();
        List<String> targets = model.targets().names();
        double[][] cells = series.cells(model.targets());
        for (Sequence sequence : series.sequences()
                .subList(0, Math.min(SHOWN_SERIES, series.sequences().size()))) {
            int[] observed = IntStream.range(0, sequence.length())
                    .filter(i -> Arrays.stream(cells).anyMatch(column -> !Double.isNaN(column[sequence.rows()[i]])))
                    .toArray();
            int[] past = Arrays.copyOfRange(
                    observed, Math.max(0, observed.length - Math.max(40, 4 * model.steps())), observed.length);
            Optional<Path> path = past.length == 0 ? Optional.empty() : path(sequence, past[past.length - 1]);
            for (int k = 0; path.isPresent() && k < targets.size(); k++) {
                String target = targets.get(k);
                double[] column = cells[k];
                String name = sequence.name().isEmpty()
                        ? target
                        : sequence.name() + (targets.size() > 1 ? ": " + target : "");
                long[] steps =
                        Arrays.stream(past).mapToLong(i -> sequence.steps()[i]).toArray();
                double[] values = Arrays.stream(past)
                        .mapToDouble(i -> column[sequence.rows()[i]])
                        .toArray();
                Function<String, XyChart> chart =
                        title -> ahead(chart(title, target), sequence, steps, values, path.get(), target);
                panels.add(new Panel(
                        name,
                        series.sequences().size() > 1
                                ? chart::apply
                                : title -> chart.apply(title).size(1000, 0.26).narrowed(chart.apply(title))));
            }
        }
        return new View(
                "ahead",
                Section.FORECAST,
                "The path ahead",
                "The forecast after the last step" + (series.sequences().size() > 1 ? " of the first series." : "."),
                panels);
    }

    /** As far as the model was judged and the known columns are given. A model of one horizon has an interval only there. */
    private Optional<Path> path(Sequence sequence, int last) {
        Table rows = series.table()
                .pick(Arrays.stream(sequence.rows()).asLongStream().toArray());
        long now = sequence.steps()[last];
        int planned = (int) LongStream.rangeClosed(1, model.steps())
                .takeWhile(step -> series.channels().known() == 0 || isPlanned(sequence.rowAt(now + step)))
                .count();
        if (planned < model.horizon()) {
            return Optional.empty();
        }
        ForecastDesign design = ForecastDesign.of(model);
        return Optional.of(
                design.intervals() == null && model.steps() == model.horizon()
                        ? new Path(
                                new long[] {now + model.horizon()},
                                model.predict(rows, options.interval(COVERAGE)).slice(last, last + 1))
                        : new Path(
                                LongStream.rangeClosed(now + 1, now + planned).toArray(),
                                model.roll(
                                        rows,
                                        planned,
                                        design.intervals() == null ? options : options.interval(COVERAGE))));
    }

    private boolean isPlanned(int row) {
        return row >= 0
                && Arrays.stream(series.cells(series.channels().schema()))
                        .skip(series.channels().firstKnown())
                        .noneMatch(column -> Double.isNaN(column[row]));
    }

    private XyChart ahead(XyChart chart, Sequence sequence, long[] past, double[] values, Path path, String target) {
        int now = past.length - 1;
        long[] steps = LongStream.concat(Arrays.stream(past), Arrays.stream(path.steps))
                .toArray();
        Function<String, double[]> continued = prefix -> DoubleStream.concat(
                        Arrays.stream(values), Arrays.stream(path.values.numbers(prefix + target)))
                .toArray();
        // The path and its interval start from the last value, if there is one.
        UnaryOperator<double[]> future =
                all -> Arrays.copyOfRange(all, Double.isNaN(values[now]) ? now + 1 : now, all.length);
        boolean bounded = path.values.find("lower_" + target) >= 0;
        double[] times = times(sequence, steps), line = continued.apply("predicted_");
        double[] lows = bounded ? continued.apply("lower_") : line, highs = bounded ? continued.apply("upper_") : line;
        if (bounded) {
            chart.band(
                    "90% interval",
                    future.apply(times), future.apply(lows), future.apply(highs), Ink.ACCENT.faded(0.25));
        }
        return chart.line("so far", times(sequence, past), values, Palette.of(5))
                .line("forecast", future.apply(times), future.apply(line), Ink.ACCENT)
                .notes(
                        times,
                        line,
                        i -> Stream.of(
                                        timeline().describe(sequence, steps[i]),
                                        (i > now ? "forecast " : target + " ") + number(line[i]),
                                        "90% from " + number(lows[i]) + " to " + number(highs[i]))
                                .limit(i > now && bounded ? 3 : 2)
                                .toList());
    }

    /** The last forecasts of the longest sequence, beside what came. */
    private View past(Outcomes outcomes) {
        Table truths = outcomes.truths();
        Sequence longest = Collections.max(series.sequences(), Comparator.comparingInt(Sequence::length));
        List<String> targets = model.targets().names();
        return new View(
                "forecast",
                Section.FORECAST,
                "Past forecasts",
                "The last steps" + (series.sequences().size() > 1 ? " of " + longest.name() : "")
                        + ". Each forecast was made " + Printable.count(model.horizon(), "step")
                        + " before; those for steps that the model learned from flatter it.",
                truths == null
                        ? List.of()
                        : View.panels(targets, (k, title) -> {
                            String target = targets.get(k);
                            double[] came = truths.numbers(target),
                                    forecasts = outcomes.predicted().numbers(target);
                            return past(chart(title, target), longest, SHOWN_STEPS, came, forecasts)
                                    .size(1000, 0.26)
                                    .narrowed(past(chart(title, target), longest, STEPS_ON_A_PHONE, came, forecasts));
                        }));
    }

    private XyChart past(XyChart chart, Sequence sequence, int most, double[] truths, double[] forecasts) {
        int[] judged = IntStream.range(0, sequence.length())
                .filter(i -> !Double.isNaN(truths[sequence.rows()[i]]))
                .toArray();
        int end = judged.length == 0 ? sequence.length() : judged[judged.length - 1] + 1;
        int[] rows = Arrays.copyOfRange(sequence.rows(), Math.max(0, end - most), end);
        long[] steps = Arrays.stream(sequence.steps(), Math.max(0, end - most), end)
                .map(step -> step + model.horizon())
                .toArray();
        double[] times = times(sequence, steps),
                came = Arrays.stream(rows).mapToDouble(row -> truths[row]).toArray(),
                said = Arrays.stream(rows).mapToDouble(row -> forecasts[row]).toArray();
        return chart.line("forecast", times, said, Ink.ACCENT)
                .dots("what came", times, came, Palette.of(5))
                .notes(
                        times,
                        said,
                        i -> List.of(
                                timeline().describe(sequence, steps[i]),
                                "forecast " + number(said[i]),
                                "came " + number(came[i])));
    }
}
