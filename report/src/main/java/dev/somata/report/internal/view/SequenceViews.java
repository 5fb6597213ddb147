package dev.somata.report.internal.view;

import dev.somata.SequenceClassifier;
import dev.somata.SequenceMap;
import dev.somata.SequenceModel;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Internals;
import dev.somata.internal.check.Printable;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.sequence.Sequence;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Stage;
import dev.somata.internal.table.Blocks;
import dev.somata.predictor.FitSummary;
import dev.somata.report.internal.figure.MapFigure;
import dev.somata.report.internal.figure.MapLabel;
import dev.somata.report.internal.figure.Palette;
import dev.somata.report.internal.figure.Ramp;
import dev.somata.report.internal.figure.Scale;
import dev.somata.report.internal.figure.Shading;
import dev.somata.report.internal.figure.Tiling;
import dev.somata.report.internal.figure.XyChart;
import dev.somata.report.internal.view.View.Section;
import dev.somata.sequence.Memory;
import dev.somata.sequence.Winners;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The views of a model with a memory: those of the ordinary model behind its stage, on rows that carry their past, and
 * those that follow the steps in time.
 */
final class SequenceViews {
    private static final int PATH_STEPS = 40;
    private static final int MOST_PATHS = 3;
    private static final int LAGS = 20;
    private static final int MOST_LINES = 7;

    private final ViewSet behind;
    private final @Nullable Series series;
    private final List<View> views;

    /**
     * @param left the data's columns that must not reach the model behind the stage
     * @param viewsBehind makes that model's views, of the stage's rows
     */
    SequenceViews(
            SequenceModel model,
            @Nullable Series series,
            List<String> left,
            ViewOptions request,
            Function<ViewOptions, ViewSet> viewsBehind) {
        this.series = series;
        this.behind = viewsBehind.apply(series == null ? request : request.with(staged(model, series, left)));
        this.views = new ArrayList<>(behind.views());
        PlacedRows placedRows = behind.placedRows();
        if (series != null && placedRows != null && request.withRows()) {
            addPaths(series, placedRows.units().numbers("unit"));
        }
    }

    /** The data's sequences, if there is data. */
    static @Nullable Series series(SequenceModel model, ViewOptions request) {
        Table data = request.data();
        return data == null ? null : new Series(data, Stage.of(model).channels(), request.progress());
    }

    /** @param classes the data's columns that hold classes */
    private static SequenceViews of(SequenceMap map, ViewOptions request, List<String> classes) {
        SequenceViews views = new SequenceViews(
                map,
                series(map, request),
                List.of(),
                request,
                staged -> new SomViews(map.behind(), staged, classes).viewSet());
        views.addMemory(map);
        return views;
    }

    /** The stage's rows, beside the data's columns that it does not read. */
    private static Table staged(SequenceModel model, Series series, List<String> left) {
        Table rows = series.inTableOrder(Stage.of(model).rows(series)), data = series.table();
        Set<Integer> used = Stream.of(model.columns().names(), rows.names(), left)
                .flatMap(List::stream)
                .map(data::find)
                .collect(Collectors.toSet());
        Table both = rows.beside(data.select(data.names().stream()
                .filter(name -> !used.contains(data.find(name)))
                .toList()));
        return new Table(data.name(), both.columns(), both.rows(), Blocks.of(both)::block);
    }

    static ViewSet of(SequenceMap map, ViewOptions request) {
        SequenceViews views = of(map, request, List.of());
        Summary plain = views.behind.summary();
        return views.viewSet(
                new Summary(
                        "A map of " + Summary.list(map.columns().names()) + " in time",
                        "A step's place on this map depends on the steps before it too, so steps that lie close together have a similar past.",
                        plain.scores(),
                        plain.findings(),
                        plain.settings()),
                map.memory());
    }

    static ViewSet of(SequenceClassifier classifier, ViewOptions request) {
        SequenceViews views =
                of(classifier.map(), request, classifier.behind().targets().names());
        FitSummary found = classifier.behind().summary();
        ClassComparison verdicts = ClassComparison.of(found, "sequence");
        views.views.addAll(verdicts.views());
        views.addProbabilities(classifier, request);
        Summary plain = views.behind.summary();
        return views.viewSet(
                new Summary(
                        "Predicting " + classifier.behind().targets().names().get(0) + " of whole sequences",
                        "The model learned from " + Printable.count(found.rows(), "sequence")
                                + ", by the units that their steps visit. " + verdicts.result(),
                        verdicts.scores(),
                        // The map's health matters little to the classes, whose accuracy is measured.
                        plain.findings().stream()
                                .filter(finding -> finding.tone() == Summary.Tone.NEUTRAL)
                                .toList(),
                        plain.settings()),
                classifier.map().memory());
    }

    ViewSet behind() {
        return behind;
    }

    /** The views so far, which the caller may change. */
    List<View> views() {
        return views;
    }

    ViewSet viewSet(Summary summary, Memory memory) {
        Map<String, String> settings = new LinkedHashMap<>(Map.of("Memory", memory.toString()));
        settings.putAll(summary.settings());
        return behind.with(
                new Summary(summary.headline(), summary.lead(), summary.scores(), summary.findings(), settings), views);
    }

    /** Each sequence counts once, by the first of its rows that has a label. */
    private void addProbabilities(SequenceClassifier classifier, ViewOptions request) {
        Schema targets = classifier.behind().targets();
        Table truths = series == null ? null : Outcomes.truths(targets, series.table(), request.workers());
        PlacedRows placedRows = behind.placedRows();
        if (series == null || truths == null || placedRows == null) {
            return;
        }
        double[] labels = truths.toColumns()[0];
        long[] firsts = series.sequences().stream()
                .flatMapToInt(sequence -> Arrays.stream(sequence.rows())
                        .filter(row -> !Double.isNaN(labels[row]))
                        .limit(1))
                .asLongStream()
                .sorted()
                .toArray();
        Table predictions =
                classifier.predict(series.table(), request.prediction().probabilities());
        views.addAll(new ProbabilityViews(
                        Outcomes.of(targets, predictions.pick(firsts), truths.pick(firsts)),
                        "sequence",
                        placedRows.name() + Overlap.UNKNOWN.clause())
                .views());
    }

    private void addPaths(Series steps, double[] winners) {
        List<Sequence> shown = steps.sequences().stream()
                .filter(sequence -> route(sequence, winners).length > 0)
                .limit(MOST_PATHS)
                .toList();
        List<String> names = shown.size() == 1
                ? List.of("Path")
                : shown.stream().map(Sequence::name).toList();
        if (!shown.isEmpty()) {
            views.add(new View(
                    "path",
                    Section.MAP,
                    "Path",
                    "The units that a sequence visits in its last steps, up to " + PATH_STEPS
                            + ", coloured by the step.",
                    View.panels(names, (s, title) -> path(title, route(shown.get(s), winners)))));
        }
    }

    private static int[] route(Sequence sequence, double[] winners) {
        return Arrays.stream(sequence.rows())
                .skip(Math.max(0, sequence.length() - PATH_STEPS))
                .filter(row -> !Double.isNaN(winners[row]))
                .map(row -> (int) winners[row])
                .toArray();
    }

    private MapFigure path(String title, int[] route) {
        Tiling tiling = behind.tiling();
        double[] steps = Blocks.gaps(tiling.cells());
        IntStream.range(0, route.length).forEach(step -> steps[route[step]] = step + 1);
        return new MapFigure(
                        title, tiling, new Shading.Amounts(steps, Scale.spanning(1, route.length), Ramp.VALUES, "step"))
                .withLines(tiling.route(route))
                .withTags(List.of(new MapLabel(route[0], "start"), new MapLabel(route[route.length - 1], "end")));
    }

    private void addMemory(SequenceMap map) {
        PlacedRows placedRows = behind.placedRows();
        List<String> columns = map.columns().columns().stream()
                .filter(column -> !column.isText())
                .map(Column::name)
                .limit(MOST_LINES)
                .toList();
        if (series == null || placedRows == null || columns.isEmpty()) {
            return;
        }
        Table data = series.table();
        Winners winners = Internals.make(
                Winners.class,
                series,
                placedRows.units().numbers("unit"),
                behind.tiling().cells());
        views.add(View.single(
                "memory",
                Section.TRAINING,
                "Memory",
                "How unsure a unit leaves us of the value some steps back. At 1, it knows nothing of that step.",
                title -> {
                    XyChart chart = new XyChart(title, "steps back", "error over the column's spread")
                            .including(0)
                            .level(1);
                    for (int c = 0; c < columns.size(); c++) {
                        double spread = Moments.of(Arrays.stream(data.numbers(columns.get(c)))
                                        .filter(Double::isFinite)
                                        .toArray())
                                .deviation();
                        chart.line(
                                columns.get(c),
                                IntStream.range(0, LAGS).asDoubleStream().toArray(),
                                Arrays.stream(winners.temporalError(columns.get(c), LAGS))
                                        .map(error -> error / spread)
                                        .toArray(),
                                Palette.series(c));
                    }
                    return chart;
                }));
    }
}
