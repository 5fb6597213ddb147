package dev.somata.report.internal.view;

import dev.somata.Som;
import dev.somata.internal.check.Printable;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.format.Node;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.map.Schedule;
import dev.somata.internal.map.TrainedMap;
import dev.somata.internal.map.UnitLabels;
import dev.somata.internal.table.Sample;
import dev.somata.map.Codebook;
import dev.somata.quality.Quality;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.figure.Ramp;
import dev.somata.report.internal.view.Summary.Finding;
import dev.somata.report.internal.view.Summary.Stat;
import dev.somata.report.internal.view.View.Panel;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of an unsupervised map. */
final class SomViews {
    /** A map that has seen no rows is judged on this many of the data's. */
    private static final int JUDGED_ROWS = 20_000;

    /** The cluster table has room for so many label columns. */
    private static final int MOST_LABELS = 3;

    private final Som som;
    private final ViewOptions request;
    private final @Nullable PlacedRows placedRows;
    private final DataColumns data;
    private final MapViews views;
    private final int[] clusters;

    /** The training rows of each unit; 1 each if they are not known. */
    private final double[] weights;

    /** @param classes the data's columns that hold classes, beside the map's own labels */
    SomViews(Som model, ViewOptions request, List<String> classes) {
        Table table =
                request.data() == null ? null : FittedMap.of(model).inputs().completed(request.data());
        this.som = model.isAssessed() || table == null
                ? model
                : model.assess(Sample.of(table, JUDGED_ROWS, 0), request.workers());
        this.request = request;
        this.clusters = model.clusters();
        this.weights = som.isAssessed()
                ? Arrays.stream(som.quality().hits()).asDoubleStream().toArray()
                : Arrays.stream(clusters).mapToDouble(cluster -> 1).toArray();
        this.placedRows = table == null
                ? null
                : new PlacedRows(table, som.predict(table, Set.of(), request.workers()), clusters.length);
        this.data = placedRows == null
                ? new DataColumns()
                : new DataColumns(
                        placedRows,
                        Stream.concat(
                                        som.inputs().columns().stream().filter(input -> !input.isText()),
                                        labels(false)
                                                .map(Column::numbers)
                                                .filter(label -> isNumber(placedRows.table(), label)))
                                .distinct()
                                .toList(),
                        Stream.of(
                                        labels(true),
                                        classes.stream(),
                                        som.inputs().columns().stream()
                                                .filter(Column::isText)
                                                .map(Column::name))
                                .flatMap(names -> names)
                                .toList());
        double[] hits = placedRows != null ? placedRows.hits() : som.isAssessed() ? weights : new double[0];
        Patches patches = request.withRows() || !som.isAssessed()
                ? Patches.single(clusters.length)
                : Patches.of(som.codebook(), clusters, List.of(weights, hits));
        this.views = new MapViews(som.codebook(), clusters, hits, patches, placedRows);
        if (table != null) {
            som.inputs().unseenLevels(table).forEach(request.progress()::notice);
        }
    }

    private static boolean isNumber(Table table, Column column) {
        return table.find(column.name()) >= 0 && !table.column(column.name()).isText();
    }

    /** The names of the label columns that hold classes, or of those that hold measurements. */
    private Stream<String> labels(boolean ofClasses) {
        return FittedMap.of(som).labels().stream()
                .filter(stored -> stored.means().isEmpty() == ofClasses)
                .map(UnitLabels::column);
    }

    ViewSet viewSet() {
        double[][] prototypes = hidesRows() ? views.patches().pooled(som.prototypes(), weights) : som.prototypes();
        List<Panel> planes = new ArrayList<>();
        List<UnitTotals> inputs = new ArrayList<>();
        Map<String, Double> spreads = new HashMap<>();
        for (int c = 0; c < som.inputs().size(); c++) {
            Column column = som.inputs().columns().get(c);
            int[] dimensions = FittedMap.of(som).inputs().dimensions(c);
            Optional<UnitTotals> measured = data.take(column.name());
            if (dimensions.length > 0 && UnitTotals.suits(column)) {
                UnitTotals totals = measured.orElseGet(() -> stored(column, dimensions, prototypes));
                inputs.add(totals);
                planes.addAll(
                        column.isText()
                                ? views.planes(List.of(totals), Ramp.VALUES)
                                : List.of(plane(column, dimensions[0], prototypes)));
                spreads.put(
                        column.name(),
                        Arrays.stream(dimensions).mapToDouble(this::spread).sum());
            }
        }
        List<UnitTotals> labels = labels();
        Map<String, UnitTotals> shown = new LinkedHashMap<>();
        labels.stream()
                .limit(MOST_LABELS)
                .forEach(totals -> shown.put(totals.column().name(), totals));
        views.addUMatrix();
        views.addHits();
        views.addClusters("Groups of similar units, numbered as in the predictions.", inputs, shown);
        views.addClasses(labels);
        views.addPlanes(
                planes,
                panel -> spreads.getOrDefault(panel.name(), 0.0),
                data.remaining(false),
                "Each column across the map, in its own units.");
        Codebook drawn = hidesRows()
                ? Codebook.of(
                        som.lattice(),
                        som.codebook().match(),
                        views.patches().pooled(som.codebook().prototypes(), weights))
                : som.codebook();
        new PrototypeViews(som, drawn, views.tiling(), prototypes, clusters, views.hits()).addTo(views);
        FittedMap.of(som).training().ifPresent(views::addTraining);
        return views.viewSet(
                summary(),
                placedRows == null
                        ? "The inputs' values are the prototype."
                        : "The inputs' numbers are the prototype; the other values are those of the rows that land here.",
                new int[0],
                placedRows == null || !request.withRows() ? null : Examples.of(placedRows));
    }

    private boolean hidesRows() {
        return views.patches().fewestRows() > 1;
    }

    /** The map's own labels, from the data where that has them, and then the data's other text columns. */
    private List<UnitTotals> labels() {
        List<String> kept = request.kept(List.copyOf(som.labels().keySet()));
        List<UnitTotals> labels = new ArrayList<>();
        FittedMap.of(som).labels().stream()
                .filter(stored -> kept.contains(stored.column()))
                .forEach(stored ->
                        data.take(stored.column()).or(() -> stored(stored)).ifPresent(labels::add));
        labels.addAll(data.remaining(true));
        return labels;
    }

    private int clusterCount() {
        return Arrays.stream(clusters).max().orElseThrow() + 1;
    }

    private double spread(int dimension) {
        return Moments.of(IntStream.range(0, clusters.length)
                        .mapToDouble(unit -> som.codebook().get(unit, dimension))
                        .toArray())
                .deviation();
    }

    private Panel plane(Column column, int dimension, double[][] prototypes) {
        return new Panel(
                column.name(),
                title -> views.amounts(
                        title,
                        Arrays.stream(prototypes)
                                .mapToDouble(prototype -> prototype[dimension])
                                .toArray(),
                        Ramp.VALUES,
                        ""));
    }

    /** An input's totals if each training row were its prototype. */
    private UnitTotals stored(Column column, int[] dimensions, double[][] prototypes) {
        UnitTotals totals = new UnitTotals(column, clusters.length);
        for (int unit = 0; unit < clusters.length; unit++) {
            for (int d : dimensions) {
                if (FittedMap.of(som).encoder().coding(d).transform() instanceof ColumnTransform.Level level) {
                    totals.add(unit, level.value(), weights[unit] * Math.max(0, prototypes[unit][d]));
                } else if (!column.isText() && d == dimensions[0]) {
                    totals.add(unit, prototypes[unit][d], weights[unit]);
                }
            }
        }
        return totals;
    }

    private Optional<UnitTotals> stored(UnitLabels stored) {
        Table labels = stored.means().isEmpty()
                ? Table.ofText(stored.column(), stored.labels().toArray(String[]::new))
                : Table.ofNumbers(
                        stored.column(),
                        stored.means().stream().mapToDouble(mean -> mean).toArray());
        double[] cells = labels.numbers(stored.column());
        return Optional.of(labels.columns().get(0))
                .filter(UnitTotals::suits)
                .map(column -> UnitTotals.stored(column, weights, unit -> cells[unit], unit -> unit, cells.length));
    }

    private Summary summary() {
        String headline = "A map of "
                + (som.inputs().size() <= 3
                        ? Summary.list(som.inputs().names())
                        : som.inputs().size() + " columns");
        String lead = Summary.sentence((som.isAssessed()
                        ? "this map lays out " + Printable.count(som.quality().rows(), "row") + " by "
                        : "this map lays out rows by ")
                + Summary.list(som.inputs().names()) + ", so that similar rows lie close together. It falls into "
                + Printable.count(clusterCount(), "cluster"));
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("Lattice", Summary.describe(som.lattice()));
        settings.put("Match", Node.word(som.codebook().match()));
        FittedMap.of(som).training().map(TrainedMap::plan).ifPresent(plan -> {
            settings.put("Rule", Node.word(plan.rule()) + ", " + Printable.count(plan.epochs(), "epoch"));
            Schedule radius = plan.annealing().radius();
            settings.put(
                    "Radius",
                    "from " + NumberFormats.brief(radius.first()) + " to " + NumberFormats.brief(radius.last())
                            + " steps");
        });
        if (!som.isAssessed()) {
            return new Summary(
                    headline,
                    lead,
                    List.of(),
                    List.of(new Finding(
                            Summary.Tone.NEUTRAL,
                            "The map's health is not known.",
                            "It has seen no rows. Make the report with data to judge it.")),
                    settings);
        }
        return new Summary(headline, lead, scores(som.quality()), findings(), settings);
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(List.of(Summary.of(som.health())));
        if (placedRows == null && request.withRows() && som.quality().rows() < 2L * clusters.length) {
            findings.add(new Finding(
                    Summary.Tone.NEUTRAL,
                    "This page contains the map's prototypes and labels, many of which stand for one row.",
                    "To share it without them, write it again with --no-rows."));
        }
        return findings;
    }

    private List<Stat> scores(Quality quality) {
        String distance = NumberFormats.brief(quality.quantizationError());
        String onData = placedRows == null ? distance : NumberFormats.brief(placedRows.meanDistance());
        return List.of(
                new Stat(
                        "Variance explained",
                        NumberFormats.percent(quality.explainedVariance()),
                        "when each row is replaced by its unit"),
                new Stat(
                        "Quantization error",
                        distance,
                        "from a row to its unit, after scaling"
                                + (placedRows == null || onData.equals(distance)
                                        ? ""
                                        : "; " + onData + " on " + placedRows.name())),
                new Stat(
                        "Topographic error",
                        NumberFormats.percent(quality.topographicError()),
                        "of rows have their two best units apart"),
                new Stat(
                        "Units in use",
                        NumberFormats.whole(clusters.length - quality.deadUnits()),
                        "of " + NumberFormats.whole(clusters.length)));
    }
}
