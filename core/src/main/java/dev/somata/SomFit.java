package dev.somata;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Internals;
import dev.somata.internal.check.Require;
import dev.somata.internal.encode.ColumnChoice;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.format.Node;
import dev.somata.internal.map.Assessment;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.map.MapEncoding;
import dev.somata.internal.map.MapInputs;
import dev.somata.internal.map.MapPlan;
import dev.somata.internal.map.MapPlanner;
import dev.somata.internal.map.RowBlocks;
import dev.somata.internal.map.SparseRows;
import dev.somata.internal.map.TrainedMap;
import dev.somata.internal.map.UnitLabels;
import dev.somata.internal.table.Attributes;
import dev.somata.internal.table.SparseCells;
import dev.somata.internal.table.Weights;
import dev.somata.lattice.Coupling;
import dev.somata.map.Codebook;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rows;
import dev.somata.map.Rule;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings behind a {@link SomTrainer}, and the way from a table to a map. Never changed once a trainer holds it. */
final class SomFit {
    private static final int RETRIES = 2;

    MapTraining training = MapTraining.defaults();
    ColumnChoice columns = ColumnChoice.AUTOMATIC;
    MapEncoding encoding = new MapEncoding();

    @Nullable
    List<String> labels;

    @Nullable
    String weight;

    int clusters;
    Workers workers = Workers.all();
    Progress progress = Progress.SILENT;

    SomFit copy() {
        SomFit copy = new SomFit();
        copy.training = training;
        copy.columns = columns;
        copy.encoding = encoding.copy();
        copy.labels = labels;
        copy.weight = weight;

        copy.clusters = clusters;
        copy.workers = workers;
        copy.progress = progress;
        return copy;
    }

    Som run(Table table) {
        return run(table, columns);
    }

    /** Leaves no column out unasked, so that rows of the same width can be given to the model. */
    Som runOnAll(Table table) {
        List<String> all = table.names().stream()
                .filter(name -> !reserved().contains(name))
                .toList();
        return run(table, columns.inputs().isEmpty() ? columns.inputs(all) : columns);
    }

    private Som run(Table table, ColumnChoice given) {
        if (weight != null
                && table.rows() > 0
                && ColumnProfile.of(Weights.of(table, weight), workers).get(0).max() == 0) {
            throw new DataException("every row has weight 0, so there is nothing to learn");
        }
        Table counted = weight == null || SparseCells.wide(table) != null ? table : Weights.masked(table, weight);
        ColumnChoice choice = withLayersAndErrors(table, given);
        List<String> inputs = choice.resolve(counted, reserved(), column -> !column.isText(), progress);
        Table chosen = table.select(inputs);
        SparseCells sparse = SparseCells.wide(chosen);
        if (sparse != null) {
            return runSparse(table, chosen, sparse);
        }
        MapPlanner.of(training).requireRoom(table.rows(), inputs.size(), workers);
        MapPlanner.of(training).expect(table.rows(), inputs.size());
        Require.that(
                clusters <= training.unitsFor(table.rows()),
                "a map of " + training.unitsFor(table.rows()) + " units cannot have " + clusters + " clusters");
        List<String> used = Stream.concat(
                        inputs.stream(),
                        table.matching(choice.ignored()).stream()
                                .map(name -> table.column(name).name()))
                .toList();
        Table labelled = table.select(labels != null ? labels : labelColumns(table, used));
        MapInputs reading = encoding.fit(counted, inputs, training.match(), workers, progress);
        Encoder encoder = reading.encoder();
        Rows rows = reading.rows(table, weight == null ? null : Weights.of(table, weight), workers);
        MapTraining settings = training.startingCodebook()
                .map(start -> training.start(GivenCodebook.encoded(start, encoder)))
                .orElse(training);

        Attempt attempt = healthiest(settings, rows);
        Codebook codebook = attempt.map.codebook();
        long weighty = RowBlocks.of(rows).counted();
        if (attempt.quality.rows() < weighty) {
            progress.notice(weighty - attempt.quality.rows()
                    + " of the rows have no place on the map, because all their values are missing"
                    + (codebook.match().isAngular() ? " or zero" : ""));
        }
        FittedMap map = new FittedMap(reading, codebook, attempt.map, null, clusters);
        Assessment plain = new Assessment(
                attempt.quality, attempt.health, UnitLabels.of(codebook, rows, labelled, workers), new double[0][]);
        return new Som(map.with(Assessment.of(map, table, rows, plain, workers)));
    }

    private Som runSparse(Table table, Table inputs, SparseCells cells) {
        Require.that(
                encoding.changesNothing(),
                "many sparse columns are mapped as they are, with no scaling, transform, column weight, layer or errors");
        SparseRows rows = new SparseRows(inputs, cells, weight == null ? null : Weights.of(table, weight));
        TrainedMap map = rows.train(training, workers, progress);
        Table labelled = table.select(labels != null ? labels : labelColumns(table, table.matching(columns.ignored())));
        Schema schema = new Schema(inputs.names().stream().map(Column::numbers).toList());
        return new Som(new FittedMap(
                MapInputs.of(SparseRows.plain(schema)),
                map.codebook(),
                map,
                rows.assess(map.codebook(), labelled, map.plan().lastCoupling(), workers),
                clusters));
    }

    /** The layers' columns are inputs, and the errors are none, even if a pattern matches them. */
    private ColumnChoice withLayersAndErrors(Table table, ColumnChoice choice) {
        Require.that(
                encoding.errors.isEmpty() || (training.match() == Match.EUCLIDEAN && training.rule() == Rule.BATCH),
                "measurement errors need the batch rule and the Euclidean match");
        List<String> inputs = new ArrayList<>(choice.inputs());
        encoding.layers.forEach(layer -> inputs.addAll(layer.columns()));
        return new ColumnChoice(
                inputs,
                Stream.concat(choice.ignored().stream(), table.select(encoding.errors).names().stream())
                        .toList());
    }

    private List<String> reserved() {
        return Stream.concat(Stream.ofNullable(weight), labels == null ? Stream.of() : labels.stream())
                .toList();
    }

    /** The text columns that are not in use and have few enough values to be labels. */
    static List<String> labelColumns(Table table, List<String> used) {
        return table.columns().stream()
                .filter(column -> column.isText()
                        && !Attributes.isAuxiliary(column)
                        && column.levels().size() <= Schema.MOST_LEVELS
                        && !used.contains(column.name()))
                .map(Column::name)
                .toList();
    }

    private record Attempt(TrainedMap map, Quality quality, Health health) {}

    /** The first healthy map of a few tries, or else the first. A radius that the user gave leaves nothing to try. */
    private Attempt healthiest(MapTraining settings, Rows rows) {
        Attempt first = attempt(settings, rows), last = first;
        for (int retry = 0;
                retry < RETRIES
                        && !last.health.isHealthy()
                        && !settings.hasRadius()
                        && last.map.plan().epochs() > 0;
                retry++) {
            progress.notice(
                    "training again with another radius, because the map was " + Node.word(last.health.verdict()));
            last = attempt(settings.orElse(remedy(last.health.verdict(), last.map.plan())), rows);
        }
        return last.health.isHealthy() ? last : first;
    }

    private Attempt attempt(MapTraining settings, Rows rows) {
        TrainedMap map = MapPlanner.of(settings).run(rows, workers, progress);
        Coupling last = map.plan().lastCoupling();
        Quality quality = last == null
                ? Quality.of(map.codebook(), rows, workers)
                : Internals.make(Quality.class, map.codebook(), rows, last, workers);
        return new Attempt(map, quality, Health.of(map.codebook(), rows, workers));
    }

    private static MapTraining remedy(Health.Verdict verdict, MapPlan tried) {
        double side = Math.max(tried.lattice().rows(), tried.lattice().columns());
        double lastRadius = tried.annealing().radius().last() * (verdict == Health.Verdict.TANGLED ? 1.3 : 0.7);
        return MapTraining.defaults()
                .radius(Math.max(2 * tried.annealing().radius().first(), side / 2), lastRadius)
                .epochs(Math.min(MapTraining.MOST_EPOCHS, 2 * tried.epochs()));
    }
}
