package dev.somata;

import dev.somata.dataset.Validation;
import dev.somata.encoder.Scaling;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.dataset.Dataset;
import dev.somata.internal.encode.ColumnChoice;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.map.MapInputs;
import dev.somata.internal.sequence.MapSettings;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Stage;
import dev.somata.internal.sequence.Timeline;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.run.Progress;
import dev.somata.sequence.Memory;
import dev.somata.table.Table;
import java.util.List;
import java.util.stream.Stream;

/** The way from a table to a sequence map, and on to a classifier of whole sequences. */
final class SequenceMapFit {
    private static final Lattice PROFILE_MAP = Lattice.rect(12, 12);

    private final SequenceSettings settings;
    private final SequenceColumns columns;

    SequenceMapFit(SequenceSettings settings) {
        this.settings = settings;
        this.columns = new SequenceColumns(settings);
    }

    SequenceMap map(Table table) {
        List<String> inputs = columns.inputs(table, settings.labels, column -> !column.isText());
        Series series = unsupervised(table, inputs);
        List<String> used = Stream.of(
                        series.channels().inputs().names(), ColumnChoice.spelled(table, settings.columns.ignored()))
                .flatMap(List::stream)
                .toList();
        return map(
                series,
                settings.training,
                settings.labels.isEmpty()
                        ? SomFit.labelColumns(table, used)
                        : ColumnChoice.spelled(table, settings.labels));
    }

    private Series unsupervised(Table table, List<String> inputs) {
        Require.that(
                settings.weight == null && settings.known.isEmpty(),
                "only a forecaster takes weights or known columns");
        return columns.series(table, columns.schema(table, inputs), 0, 0);
    }

    private SequenceMap map(Series series, MapTraining given, List<String> labelColumns) {
        Memory kept = settings.memory != null ? settings.memory : Memory.merge();
        Stage stage = Stage.train(
                series, kept, new MapSettings(given, settings.encoding, settings.workers, settings.progress));
        Table rows = series.inTableOrder(stage.rows(series));
        Table labelled = rows.beside(new Schema(labelColumns.stream()
                        .map(name -> Dataset.classes(series.table(), name, settings.workers))
                        .toList())
                .bind(series.table()));
        Som som = stage.merge()
                .map(merge -> new Som(new FittedMap(
                                MapInputs.of(merge.mergedEncoder()), merge.map().codebook(), merge.map(), null, 0))
                        .assess(labelled, settings.workers))
                .orElseGet(() -> Som.trainer()
                        .training(given)
                        .inputs(rows.names())
                        .scaling(settings.encoding.scaling())
                        .transform(settings.encoding.transform())
                        .threads(settings.workers.threads())
                        .progress(settings.progress)
                        .fit(labelled));
        return new SequenceMap(kept, stage, som);
    }

    boolean labelsWholeSequences(Table table, String target) {
        return settings.group != null
                && settings.horizon > 0
                && SequenceClassifier.isLabel(
                        Timeline.of(table, settings.group, List.of()).sequences(table, Progress.SILENT),
                        table.numbers(target));
    }

    SequenceClassifier classifier(Table table, String target) {
        Require.that(
                settings.group != null, "classifying whole sequences needs the column that names them as the group");
        Series series = unsupervised(table, columns.inputs(table, List.of(target), column -> true));
        SequenceMap map = map(
                series,
                settings.training.hasSize()
                        ? settings.training
                        : settings.training.grid(PROFILE_MAP.rows(), PROFILE_MAP.columns()),
                List.of());
        Table labelled = SequenceClassifier.labelled(map, series, target, settings.workers);
        List<String> profile = labelled.names().subList(0, labelled.columns().size() - 1);
        // The roots of shares are on one scale already, and standardizing would blow up the rarest winners.
        return new SequenceClassifier(
                map,
                settings.settled(settings.readout)
                        .inputs(profile)
                        .scaling(Scaling.NONE)
                        .validation(Validation.RANDOM)
                        .forClasses()
                        .fit(labelled, target));
    }
}
