package dev.somata.report.internal.view;

import dev.somata.Classifier;
import dev.somata.PredictionOptions;
import dev.somata.Regressor;
import dev.somata.SupervisedModel;
import dev.somata.cluster.Ward;
import dev.somata.internal.check.Printable;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.UnitStatistics;
import dev.somata.internal.table.Blocks;
import dev.somata.report.internal.figure.MapFigure;
import dev.somata.report.internal.figure.Ramp;
import dev.somata.report.internal.figure.Shading;
import dev.somata.report.internal.view.Summary.Finding;
import dev.somata.report.internal.view.Summary.Stat;
import dev.somata.report.internal.view.View.Panel;
import dev.somata.report.internal.view.View.Section;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the views of a regressor and of a classifier share. */
final class SupervisedViews {

    /** The tables of clusters and regions have room for so many targets. */
    private static final int MOST_TARGETS = 2;

    private final SupervisedModel model;
    private final ViewOptions request;
    private final double[] trainingHits;
    private final double[][] outputs;
    private final DisplayMap map;
    private final int[] clusters;
    private final TypicalRows typical;
    private final @Nullable Placed placed;
    private final DataColumns data;
    private final MapViews views;
    private final List<UnitTotals> inputs;

    /** What the tables of clusters and regions tell of each, by heading. */
    private final Map<String, UnitTotals> shown = new LinkedHashMap<>();

    private long[] listed = {};

    /** The data, with the model's predictions for it. */
    record Placed(PlacedRows rows, Outcomes outcomes, Overlap overlap) {
        /** Its name, and whether errors on it can be believed. */
        String source() {
            return rows.name() + overlap.clause();
        }

        /** A figure that was measured on so many of its rows. */
        Stat stat(String value, String measure, long count) {
            return new Stat(
                    "On " + rows.name(), value, measure + " over " + Printable.count(count, "row") + overlap.clause());
        }
    }

    /** @param given what to show in place of the model's own predictions for the data */
    SupervisedViews(SupervisedModel model, ViewOptions request, @Nullable Outcomes given) {
        this.model = model;
        this.request = request;
        this.trainingHits = Fit.of(model).unitStatistics().hits();
        this.typical = new TypicalRows(model);
        this.outputs = atCentres(row -> model instanceof Classifier classifier
                ? classifier.probabilities(row)
                : ((Regressor) model).predict(row));
        this.map = DisplayMap.of(Fit.of(model), outputs, request.workers());
        double[] weights = map.sum(trainingHits);
        this.clusters = Ward.clusters(map.codebook(), weights, Ward.naturalCount(map.codebook(), weights));
        Table table = request.data();
        this.placed = table == null ? null : place(table, given);
        this.data = placed == null ? new DataColumns() : columns(placed.rows);
        double[] hits = placed == null ? weights : placed.rows.hits();
        Patches patches = placed != null && request.withRows() ? Patches.single(hits.length) : patches(hits);
        this.views = new MapViews(map.codebook(), clusters, hits, patches, placed == null ? null : placed.rows);
        this.inputs = inputs();
    }

    private Patches patches(double[] hits) {
        return Patches.of(map.codebook(), clusters, List.of(hits)).withoutEmpty(hits);
    }

    private Placed place(Table table, @Nullable Outcomes given) {
        PredictionOptions options = request.prediction().unit().progress(request.progress());
        Table predictions = model.predict(table, model instanceof Classifier ? options.probabilities() : options);
        return new Placed(
                new PlacedRows(table, map.place(predictions), map.codebook().units()),
                given != null
                        ? given
                        : Outcomes.of(
                                model.targets(),
                                predictions,
                                Outcomes.truths(model.targets(), table, request.workers())),
                Overlap.of(new PlacedRows(table, predictions, trainingHits.length).hits(), trainingHits));
    }

    private DataColumns columns(PlacedRows rows) {
        Map<Boolean, List<Column>> byKind = Stream.concat(
                        model.inputs().columns().stream(), model.targets().columns().stream())
                .collect(Collectors.partitioningBy(column -> column.isText() || isCoded(column)));
        return new DataColumns(
                rows,
                byKind.getOrDefault(false, List.of()),
                byKind.getOrDefault(true, List.of()).stream().map(Column::name).toList());
    }

    /** Whether the model reads an input's whole numbers as categories. */
    private boolean isCoded(Column column) {
        int index = model.inputs().columns().indexOf(column);
        return index >= 0 && typical.levels(index).length > 0;
    }

    private List<UnitTotals> inputs() {
        double[][] centres = placed == null ? atCentres(row -> row) : new double[0][];
        List<UnitTotals> all = new ArrayList<>();
        for (int c = 0; c < model.inputs().size(); c++) {
            Column column = model.inputs().columns().get(c);
            int index = c;
            data.take(column.name()).ifPresent(all::add);
            if (placed == null && UnitTotals.suits(column)) {
                all.add(
                        column.isText() || !isCoded(column)
                                ? stored(column, unit -> centres[unit][index])
                                : storedCodes(c));
            }
        }
        return all;
    }

    /** The mean of different codes is no code, so only those of the model's units whose rows all have the same one count. */
    private UnitTotals storedCodes(int input) {
        Column column = model.inputs().columns().get(input);
        UnitStatistics units = Fit.of(model).unitStatistics();
        double[] codes = Arrays.stream(typical.levels(input))
                .limit(Shading.Shares.MOST_LEVELS)
                .toArray();
        return stored(
                Column.text(
                        column.name(),
                        Arrays.stream(codes).mapToObj(column::format).toList()),
                unit -> {
                    int level = Arrays.binarySearch(codes, Math.rint(units.centres()[unit][input]) + 0.0);
                    return level >= 0 && units.spreads()[unit][input] < 1e-3 ? level : Double.NaN;
                });
    }

    MapViews views() {
        return views;
    }

    /** The data and its predictions, if it has a true value for any of them. */
    Optional<Placed> labelled() {
        return Optional.ofNullable(placed).filter(some -> some.outcomes.truths() != null);
    }

    /** For each of the model's own units, its numbers or probabilities at the centre of that unit's training rows. */
    double[][] typicalOutputs() {
        return outputs;
    }

    /** What {@code function} gives at the centre of the training rows of each of the model's own units. */
    private double[][] atCentres(UnaryOperator<double[]> function) {
        double[][] results = new double[trainingHits.length][];
        request.workers()
                .forRanges(
                        results.length,
                        (from, to) -> IntStream.range(from, to)
                                .forEach(unit -> results[unit] = function.apply(typical.centre(unit))));
        return results;
    }

    /** The totals of a column that holds one value for all the training rows of each of the model's own units. */
    UnitTotals stored(Column column, IntToDoubleFunction cell) {
        return UnitTotals.stored(column, trainingHits, cell, unit -> map.unitOf()[unit], clusters.length);
    }

    /** Adds the map of the data's predictions or, without data, of the {@code typical} ones. */
    void addPredictions(String caption, Supplier<List<UnitTotals>> typical) {
        List<UnitTotals> predictions = (placed == null
                        ? typical.get()
                        : placed.rows.totals(placed.outcomes.predicted()))
                .stream().filter(totals -> UnitTotals.suits(totals.column())).toList();
        predictions.stream()
                .limit(MOST_TARGETS)
                .forEach(totals -> shown.put("predicted " + totals.column().name(), totals));
        views.add(new View(
                "prediction",
                Section.MAP,
                "Prediction",
                (placed == null ? "What the model predicts for typical training rows of each unit." : caption)
                        + views.patches().remark(),
                views.planes(predictions, Ramp.VALUES)));
    }

    /**
     * Adds the map of the misses on the data, and the lists of the worst regions and rows.
     *
     * @param scales for each numeric target, the miss that counts as 1 in a comparison with the others
     */
    void addMisses(Placed labelled, double[] scales) {
        Outcomes outcomes = labelled.outcomes;
        Table truths = Objects.requireNonNull(outcomes.truths());
        List<UnitTotals> predictions = labelled.rows.totals(outcomes.paired(outcomes.predicted())),
                truthTotals = labelled.rows.totals(outcomes.paired(truths)),
                misses = labelled.rows.totals(Blocks.mapCells(outcomes.misses(), Math::abs));
        String measure = outcomes.hasClasses() ? "error rate" : "mean miss";
        shown.clear();
        for (int k = 0; k < Math.min(MOST_TARGETS, misses.size()); k++) {
            shown.put("predicted " + truths.names().get(k), predictions.get(k));
            shown.put("true " + truths.names().get(k), truthTotals.get(k));
            shown.put(measure + (misses.size() > 1 ? " in " + truths.names().get(k) : ""), misses.get(k));
        }
        views.add(new View(
                "miss",
                Section.MAP,
                outcomes.hasClasses() ? "Error rate" : "Mean miss",
                (outcomes.hasClasses() ? "The share of mistakes on" : "The mean absolute error on")
                        + " each unit's rows of " + labelled.source() + "."
                        + views.patches().remark(),
                views.planes(misses, Ramp.HEAT)));
        if (outcomes.hasClasses()) {
            data.take(truths.names().get(0));
            views.addClasses(truthTotals.stream()
                    .filter(totals -> UnitTotals.suits(totals.column()))
                    .toList());
        }
        views.add(views.regions(inputs)
                .worst(
                        patches(views.hits()),
                        misses.get(0),
                        "Patches of " + ViewOptions.FEWEST_HIDDEN + " or more rows with the highest " + measure + ".",
                        shown));
        if (request.withRows()) {
            listed = WorstRows.of(outcomes, scales);
            views.add(WorstRows.listing(listed, outcomes, labelled.source()));
        }
    }

    /** Adds the map of the errors that the fit expects. Where no truths are given, these also name the worst regions. */
    void addExpectedErrors(List<UnitTotals> errors) {
        Patches single = Patches.single(clusters.length);
        views.add(new View(
                "error",
                Section.MAP,
                "Held-out miss nearby",
                "The mean absolute error on 40 or more held-out rows around each unit. Trust the model less where it is bright.",
                errors.stream()
                        .map(totals -> new Panel(
                                totals.column().name(),
                                title -> new MapFigure(title, views.tiling(), totals.shading(single, Ramp.HEAT))))
                        .toList()));
        if (placed == null) {
            shown.put("held-out miss", errors.get(0));
            views.add(views.regions(inputs)
                    .worst(views.patches(), errors.get(0), "Patches with the highest held-out miss nearby.", shown));
        }
    }

    /** Adds the views that follow those of the targets. */
    void addInputs(LocalEffects responses) {
        views.addClusters("Groups of units whose rows the model takes to be alike.", inputs, shown);
        views.addHits();
        views.addUMatrix();
        views.addPlanes(
                views.planes(inputs, Ramp.VALUES),
                panel -> model.summary().relevance().getOrDefault(panel.name(), 0.0),
                Stream.concat(data.remaining(false).stream(), data.remaining(true).stream())
                        .toList(),
                "Each column across the map, in its own units: the mean of a unit's " + rowsName() + ".");

        FitDescription description = new FitDescription(model);
        views.add(description.relevance());
        views.add(responses.view(description.ranked(), views.patches().fewestRows()));
        Optional.ofNullable(Fit.of(model).mapReport().training()).ifPresent(views::addTraining);
    }

    private String rowsName() {
        return placed == null ? "training rows" : "rows of " + placed.rows.name();
    }

    /**
     * @param result how well the model does, in a sentence
     * @param dots the rows that the charts have a dot for
     */
    ViewSet viewSet(String headline, String result, List<Stat> scores, Contributions contributions, long[] dots) {
        List<Finding> findings = labelled().map(some -> some.overlap.finding(some.rows.name())).stream()
                .toList();
        return views.viewSet(
                new FitDescription(model).summary(headline, result, scores, findings, map.codebook()),
                "The values are means and shares of the " + rowsName() + " that land here.",
                map.codebook().equals(model.codebook()) ? new int[0] : map.unitOf(),
                placed == null || !request.withRows()
                        ? null
                        : new Examples(placed.rows, listed, dots, placed.outcomes.described(), contributions));
    }
}
