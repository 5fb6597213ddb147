package dev.somata;

import dev.somata.check.DataException;
import dev.somata.dataset.Validation;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.dataset.Dataset;
import dev.somata.internal.dataset.Inputs;
import dev.somata.internal.dataset.TargetOutliers;
import dev.somata.internal.encode.ColumnChoice;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.EncoderSettings;
import dev.somata.internal.model.Fit;
import dev.somata.internal.select.ModelChoices;
import dev.somata.internal.sequence.Channels;
import dev.somata.internal.sequence.ForecastDesign;
import dev.somata.internal.sequence.ForecastTraining;
import dev.somata.internal.sequence.LagTraining;
import dev.somata.internal.sequence.MapSettings;
import dev.somata.internal.sequence.PathSpec;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Timeline;
import dev.somata.internal.sequence.TrainingTable;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.online.LearningOptions;
import dev.somata.output.Family;
import dev.somata.readout.ReadoutKind;
import dev.somata.run.Progress;
import dev.somata.sequence.Memory;
import dev.somata.table.Column;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The way from a table to a forecaster, or from nothing to one that learns from a stream. */
final class ForecasterFit {
    /** A forecaster's context comes from a small map, whose trace would otherwise swamp the readout. */
    private static final Lattice CONTEXT_MAP = Lattice.rect(8, 8);

    private static final int PROBE_UNITS = 100;
    private static final Memory STREAM_MEMORY = Memory.lags(8);

    private final SequenceSettings settings;
    private final SequenceColumns columns;

    ForecasterFit(SequenceSettings settings) {
        this.settings = settings;
        this.columns = new SequenceColumns(settings);
    }

    Forecaster forecaster(Table table, List<String> targetNames, boolean classify) {
        if (table.rows() == 0) {
            throw new DataException(table.name() + " has no rows");
        }
        Schema targets = new Schema(Dataset.of(table, targetNames, classify, null, settings.workers)
                .targets()
                .columns());
        List<String> ahead = ColumnChoice.spelled(table, settings.known);
        Require.that(Collections.disjoint(ahead, targets.names()), "a target cannot be known in advance");
        Require.that(
                settings.memory == null || settings.memory.depth() > 0 || settings.memory.trace() == 0,
                "a forecaster's trace is that of a merge map, so it needs a depth");
        Require.that(
                settings.steps == 0 || settings.horizon > 0,
                "at horizon 0 the present is predicted, so there are no steps ahead");
        List<String> reserved =
                Stream.concat(targets.names().stream(), ahead.stream()).toList();
        List<Column> read = new ArrayList<>(settings.horizon > 0 ? targets.columns() : List.of());
        read.addAll(columns.schema(table, columns.others(table, reserved)).columns());
        read.addAll(columns.schema(table, ahead).columns());
        if (read.isEmpty()) {
            throw new DataException(
                    table.name() + " has no column beside the target, which at horizon 0 is not an input");
        }
        Table explaining = table.select(new Schema(read)
                .names().stream()
                        .filter(name -> !targets.names().contains(name))
                        .toList());
        RegressorTrainer full = settings.settled(settings.readout.map(settings.training));
        boolean paths = !classify && mayFitPaths(full.modelChoices());
        Series series = columns.series(
                classify || paths ? table : withoutOutliers(table, targets.names(), explaining),
                new Schema(read),
                ahead.size(),
                settings.horizon);
        requireChange(series, targets);
        MapSettings context = new MapSettings(
                MapTraining.defaults().lattice(CONTEXT_MAP).seed(settings.training.seed()),
                settings.encoding,
                settings.workers,
                settings.progress);
        RegressorTrainer quick = full.quickMap().progress(Progress.SILENT);
        LagTraining lags = new LagTraining(
                settings.memory,
                settings.season,
                settings.weight,
                context,
                examples -> fitReadout(probe(examples), examples, classify),
                examples -> fitReadout(quick, examples, classify),
                examples -> fitReadout(full, examples, classify));
        return new Forecaster(
                paths
                        ? new ForecastTraining(settings.steps, lags, full.modelChoices()).run(series, targets)
                        : lags.run(
                                settings.steps > settings.horizon ? series.withoutOtherColumns(targets.size()) : series,
                                targets));
    }

    /** A context, lags without steps, a plain model and a map that is given all describe a model of one step. */
    private boolean mayFitPaths(ModelChoices choices) {
        Memory memory = settings.memory;
        return settings.horizon > 0
                && settings.horizon <= PathSpec.MOST_STEPS
                && !choices.plain()
                && choices.frozen() == null
                && (memory == null || (settings.steps > 0 && memory.depth() == 0));
    }

    /** An outlier would come back as a lag, where the readout's own check on its targets cannot reach it. */
    private Table withoutOutliers(Table table, List<String> targets, Table explaining) {
        Table reasons = explaining.columns().isEmpty()
                ? Table.ofNumbers("nothing", new double[Math.toIntExact(table.rows())])
                : explaining;
        Inputs inputs = Inputs.fit(
                ColumnProfile.of(reasons, settings.workers), EncoderSettings.DEFAULT, false, settings.workers);
        Table kept = TargetOutliers.removed(
                        new Dataset(reasons, table.select(targets), null), inputs, settings.workers, settings.progress)
                .targets();
        return kept.beside(table.select(
                table.names().stream().filter(name -> !targets.contains(name)).toList()));
    }

    /** Repeating the last value of a sequence's label would look like a perfect forecast. */
    private void requireChange(Series series, Schema targets) {
        String name = targets.names().get(0);
        if (settings.horizon > 0
                && series.sequences().size() > 1
                && series.sequences().stream().anyMatch(sequence -> sequence.length() > settings.horizon)
                && SequenceClassifier.isLabel(series.sequences(), series.table().numbers(name))) {
            throw new DataException(
                    series.table().name() + ", column \"" + name
                            + "\": it never changes within a sequence, so there is nothing to forecast; classify the sequences by it, or predict it at horizon 0");
        }
    }

    ForecastLearner learner(List<String> others, List<String> targets, LearningOptions options) {
        Require.that(
                settings.time.isEmpty(),
                "the time column's step must be measured first; fit a forecaster and go on learning from that, or name no time column");
        Require.that(
                settings.steps == 0,
                "a multi-step forecaster must be fitted first; fit a forecaster and go on learning from that");
        Function<Stream<String>, Schema> numbers =
                names -> new Schema(names.map(Column::numbers).toList());
        Schema read =
                numbers.apply(Stream.of(settings.horizon > 0 ? targets : List.<String>of(), others, settings.known)
                        .flatMap(List::stream));
        Require.that(read.size() > 0, "at horizon 0 the targets are not inputs, so there must be other columns");
        ForecastDesign design = ForecastDesign.ofStream(
                new Channels(Timeline.withoutClock(settings.group), read, settings.known.size(), settings.horizon),
                numbers.apply(targets.stream()),
                settings.memory != null ? settings.memory : STREAM_MEMORY,
                settings.season > 0 ? List.of(settings.season) : List.of());
        Schema inputs = new Schema(design.stage().columns());
        return new ForecastLearner(
                design,
                settings.settled(settings.readout.map(settings.training))
                        .inputs(inputs.names())
                        .validation(Validation.BLOCKS)
                        .learner(inputs, design.targets(), options.allowGaps()));
    }

    /** A map that is given saves the search for a metric and a size. */
    private RegressorTrainer probe(TrainingTable examples) {
        Som small = Som.trainer()
                .inputs(examples.inputs())
                .training(MapTraining.defaults()
                        .units((int) Math.min(PROBE_UNITS, examples.table().rows()))
                        .radius(2, 0.3)
                        .epochs(6)
                        .seed(settings.training.seed()))
                .labels(List.of())
                .threads(settings.workers.threads())
                .fit(examples.table());
        return settings.settled(Regressor.trainer())
                .map(small)
                .outputFunction(Family.GAUSSIAN)
                .readout(ReadoutKind.LINEAR)
                .effort(Effort.QUICK)
                .progress(Progress.SILENT);
    }

    private static Fit fitReadout(RegressorTrainer trainer, TrainingTable examples, boolean classify) {
        RegressorTrainer ready = trainer.inputs(examples.inputs()).group(TrainingTable.BLOCK);
        RegressorTrainer weighted = examples.weight() == null ? ready : ready.weight(examples.weight());
        return (classify
                        ? weighted.forClasses()
                                .fit(examples.table(), examples.targets().get(0))
                        : weighted.fit(examples.table(), examples.targets()))
                .parts();
    }
}
