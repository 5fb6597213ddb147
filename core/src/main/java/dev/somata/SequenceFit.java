package dev.somata;

import dev.somata.check.DataException;
import dev.somata.check.Names;
import dev.somata.check.Require;
import dev.somata.dataset.Dataset;
import dev.somata.dataset.Inputs;
import dev.somata.dataset.RowOrder;
import dev.somata.dataset.Validation;
import dev.somata.dataset.WildTargets;
import dev.somata.encoder.ColumnChoice;
import dev.somata.encoder.ColumnProfile;
import dev.somata.encoder.EncoderSettings;
import dev.somata.encoder.Scaling;
import dev.somata.encoder.Schema;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.online.LearningOptions;
import dev.somata.output.Family;
import dev.somata.predictor.Fit;
import dev.somata.readout.ReadoutKind;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.sequence.Channels;
import dev.somata.sequence.ForecastTraining;
import dev.somata.sequence.Lessons;
import dev.somata.sequence.MapSettings;
import dev.somata.sequence.Memory;
import dev.somata.sequence.Outlook;
import dev.somata.sequence.Series;
import dev.somata.sequence.Stage;
import dev.somata.sequence.Timeline;
import dev.somata.table.Column;
import dev.somata.table.MisleadingColumns;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings behind a {@link SequenceTrainer}, and the ways from a table to a model. Never changed once a trainer holds it. */
final class SequenceFit {
    /** A forecaster's context comes from a small map, whose trace would otherwise swamp the readout. */
    private static final Lattice CONTEXT_MAP = Lattice.rect(8, 8);

    private static final Lattice PROFILE_MAP = Lattice.rect(12, 12);
    private static final int JUDGE_UNITS = 100;
    private static final Memory STREAM_MEMORY = Memory.lags(8);

    @Nullable
    String group;

    List<String> time = List.of();
    List<String> known = List.of();
    int horizon = 1;
    int season;

    @Nullable
    Memory memory;

    ColumnChoice columns = ColumnChoice.AUTOMATIC;
    List<String> labels = List.of();

    @Nullable
    String weight;

    MapTraining training = MapTraining.defaults();
    EncoderSettings encoding = EncoderSettings.DEFAULT;
    RegressorTrainer readout = Regressor.trainer();
    Workers workers = Workers.all();
    Progress progress = Progress.SILENT;

    SequenceFit copy() {
        SequenceFit copy = new SequenceFit();
        copy.group = group;
        copy.time = time;
        copy.known = known;
        copy.horizon = horizon;
        copy.season = season;
        copy.memory = memory;
        copy.columns = columns;
        copy.labels = labels;
        copy.weight = weight;
        copy.training = training;
        copy.encoding = encoding;
        copy.readout = readout;
        copy.workers = workers;
        copy.progress = progress;
        return copy;
    }

    SequenceMap map(Table table) {
        List<String> inputs = inputs(table, labels, column -> !column.isText());
        Series series = unsupervised(table, inputs);
        List<String> used = Stream.of(series.channels().inputs().names(), spelled(table, columns.ignored()))
                .flatMap(List::stream)
                .toList();
        return map(series, training, labels.isEmpty() ? SomFit.labelColumns(table, used) : labels);
    }

    private Series unsupervised(Table table, List<String> inputs) {
        Require.that(weight == null && known.isEmpty(), "only a forecaster takes weights or known columns");
        return series(table, schema(table, inputs), 0, 0);
    }

    private SequenceMap map(Series series, MapTraining settings, List<String> labelColumns) {
        Memory kept = memory != null ? memory : Memory.merge();
        Stage stage = Stage.train(series, kept, new MapSettings(settings, encoding, workers, progress));
        Table rows = series.inTableOrder(stage.rows(series));
        Table labelled = rows.beside(new Schema(labelColumns.stream()
                        .map(name -> Dataset.classes(series.table(), name, workers))
                        .toList())
                .bind(series.table()));
        Som som = stage.merge()
                .map(merge -> new Som(merge.mergedEncoder(), merge.map().codebook(), merge.map(), null, 0)
                        .assess(labelled, workers))
                .orElseGet(() -> Som.trainer()
                        .training(settings)
                        .inputs(rows.names())
                        .scaling(encoding.scaling())
                        .transform(encoding.transform())
                        .threads(workers.threads())
                        .progress(progress)
                        .fit(labelled));
        return new SequenceMap(kept, stage, som);
    }

    boolean labelsWholeSequences(Table table, String target) {
        return group != null
                && horizon > 0
                && SequenceClassifier.isLabel(
                        Timeline.of(table, group, List.of()).sequences(table, Progress.SILENT), table.numbers(target));
    }

    SequenceClassifier classifier(Table table, String target) {
        Require.that(group != null, "classifying whole sequences needs the column that names them as the group");
        Series series = unsupervised(table, inputs(table, List.of(target), column -> true));
        SequenceMap map = map(
                series,
                training.hasSize() ? training : training.grid(PROFILE_MAP.rows(), PROFILE_MAP.columns()),
                List.of());
        Table labelled = SequenceClassifier.labelled(map, series, target, workers);
        List<String> profile = labelled.names().subList(0, labelled.columns().size() - 1);
        // The roots of shares are on one scale already, and standardizing would blow up the rarest winners.
        return new SequenceClassifier(
                map,
                settled(readout)
                        .inputs(profile)
                        .scaling(Scaling.NONE)
                        .validation(Validation.RANDOM)
                        .fitClassifier(labelled, target));
    }

    Forecaster forecaster(Table table, List<String> targetNames, boolean classify) {
        Schema targets = new Schema(Dataset.of(table, targetNames, classify, null, workers)
                .targets()
                .columns());
        List<String> ahead = spelled(table, known);
        Require.that(Collections.disjoint(ahead, targets.names()), "a target cannot be known in advance");
        Require.that(
                memory == null || memory.depth() > 0 || memory.trace() == 0,
                "a forecaster's trace is that of a merge map, so it needs a depth");
        List<String> reserved =
                Stream.concat(targets.names().stream(), ahead.stream()).toList();
        List<Column> read = new ArrayList<>(horizon > 0 ? targets.columns() : List.of());
        read.addAll(schema(table, others(table, reserved)).columns());
        read.addAll(schema(table, ahead).columns());
        if (read.isEmpty()) {
            throw new DataException(
                    table.name() + " has no column beside the target, which at horizon 0 is not an input");
        }
        Table explaining = table.select(new Schema(read)
                .names().stream()
                        .filter(name -> !targets.names().contains(name))
                        .toList());
        Series series = series(
                classify ? table : withoutWildTargets(table, targets.names(), explaining),
                new Schema(read),
                ahead.size(),
                horizon);
        requireChange(series, targets);
        MapSettings context = new MapSettings(
                MapTraining.defaults().lattice(CONTEXT_MAP).seed(training.seed()), encoding, workers, progress);
        RegressorTrainer full = settled(readout.map(training));
        return new Forecaster(new ForecastTraining(
                        memory,
                        season,
                        weight,
                        context,
                        lessons -> teach(judge(lessons), lessons, classify),
                        lessons -> teach(full, lessons, classify))
                .run(series, targets));
    }

    /** A wild value would come back as a lag, where the readout's own check on its targets cannot reach it. */
    private Table withoutWildTargets(Table table, List<String> targets, Table explaining) {
        Table reasons = explaining.columns().isEmpty()
                ? Table.ofNumbers("nothing", new double[Math.toIntExact(table.rows())])
                : explaining;
        Inputs inputs = Inputs.fit(ColumnProfile.of(reasons, workers), EncoderSettings.DEFAULT, false, workers);
        Table tamed = WildTargets.removed(new Dataset(reasons, table.select(targets), null), inputs, workers, progress)
                .targets();
        return tamed.beside(table.select(
                table.names().stream().filter(name -> !targets.contains(name)).toList()));
    }

    /** Repeating the last value of a sequence's label would look like a perfect forecast. */
    private void requireChange(Series series, Schema targets) {
        String name = targets.names().get(0);
        if (horizon > 0
                && series.sequences().size() > 1
                && series.sequences().stream().anyMatch(sequence -> sequence.length() > horizon)
                && SequenceClassifier.isLabel(series.sequences(), series.table().numbers(name))) {
            throw new DataException(
                    series.table().name() + ", column \"" + name
                            + "\": it never changes within a sequence, so there is nothing to forecast; classify the sequences by it, or predict it at horizon 0");
        }
    }

    ForecastLearner learner(List<String> others, List<String> targets, LearningOptions options) {
        Require.that(
                time.isEmpty(),
                "a clock's steps must be measured first; fit a forecaster and go on learning from that, or name no time column");
        Function<Stream<String>, Schema> numbers =
                names -> new Schema(names.map(Column::numbers).toList());
        Schema read = numbers.apply(Stream.of(horizon > 0 ? targets : List.<String>of(), others, known)
                .flatMap(List::stream));
        Require.that(read.size() > 0, "at horizon 0 the targets are not inputs, so there must be other columns");
        Outlook outlook = Outlook.ofStream(
                new Channels(Timeline.withoutClock(group), read, known.size(), horizon),
                numbers.apply(targets.stream()),
                memory != null ? memory : STREAM_MEMORY,
                season > 0 ? List.of(season) : List.of());
        Schema inputs = new Schema(outlook.stage().columns());
        return new ForecastLearner(
                outlook,
                settled(readout.map(training))
                        .inputs(inputs.names())
                        .validation(Validation.BLOCKS)
                        .learner(inputs, outlook.targets(), options.allowGaps()));
    }

    private RegressorTrainer settled(RegressorTrainer trainer) {
        return trainer.ignore(List.of())
                .seed(training.seed())
                .threads(workers.threads())
                .progress(progress);
    }

    /** A map that is given saves the tuner the search for a metric and a size. */
    private RegressorTrainer judge(Lessons lessons) {
        Som small = Som.trainer()
                .inputs(lessons.inputs())
                .training(MapTraining.defaults()
                        .units((int) Math.min(JUDGE_UNITS, lessons.table().rows()))
                        .radius(2, 0.3)
                        .epochs(6)
                        .seed(training.seed()))
                .labels(List.of())
                .threads(workers.threads())
                .fit(lessons.table());
        return settled(Regressor.trainer())
                .map(small)
                .outputFunction(Family.GAUSSIAN)
                .readout(ReadoutKind.LINEAR)
                .effort(Effort.QUICK)
                .progress(Progress.SILENT);
    }

    private static Fit teach(RegressorTrainer trainer, Lessons lessons, boolean classify) {
        RegressorTrainer ready = trainer.inputs(lessons.inputs()).group(Lessons.BLOCK);
        RegressorTrainer weighted = lessons.weight() == null ? ready : ready.weight(lessons.weight());
        return (classify
                        ? weighted.fitClassifier(
                                lessons.table(), lessons.targets().get(0))
                        : weighted.fit(lessons.table(), lessons.targets()))
                .parts();
    }

    /** A forecaster's other inputs. It needs none, and its targets and known columns may be listed among them. */
    private List<String> others(Table table, List<String> reserved) {
        List<String> excluded = spelled(
                table,
                Stream.concat(withRoles(reserved).stream(), columns.ignored().stream())
                        .toList());
        List<String> offered = (columns.inputs().isEmpty() ? table.names() : spelled(table, columns.inputs()))
                .stream().filter(name -> !excluded.contains(name)).toList();
        if (!columns.inputs().isEmpty() || offered.isEmpty()) {
            return offered;
        }
        Map<String, String> reasons = new LinkedHashMap<>(MisleadingColumns.of(table.select(offered)));
        reasons.forEach((name, reason) -> progress.notice("left out \"" + name + "\": " + reason));
        return withoutCounters(
                table,
                offered.stream().filter(name -> !reasons.containsKey(name)).toList(),
                true);
    }

    private List<String> inputs(Table table, List<String> reserved, Predicate<Column> eligible) {
        List<String> inputs = columns.resolve(table, withRoles(reserved), eligible, progress);
        return columns.inputs().isEmpty() ? withoutCounters(table, inputs, false) : inputs;
    }

    /** Later sequences would lie beyond all that a clock or a run's number has shown. */
    private List<String> withoutCounters(Table table, List<String> names, boolean mayLeaveNone) {
        List<String> counters = names.stream()
                .filter(name -> !table.column(name).isText() && RowOrder.counts(table.numbers(name)))
                .toList();
        if (counters.isEmpty() || (counters.size() == names.size() && !mayLeaveNone)) {
            return names;
        }
        progress.notice(
                "left out " + Names.quoted(counters)
                        + ": it only counts up or down; if it tells the time or the sequence, name it as the time or the group");
        return names.stream().filter(name -> !counters.contains(name)).toList();
    }

    private List<String> withRoles(List<String> reserved) {
        return Stream.of(reserved.stream(), time.stream(), Stream.ofNullable(group), Stream.ofNullable(weight))
                .flatMap(names -> names)
                .toList();
    }

    private Schema schema(Table table, List<String> names) {
        return names.isEmpty() ? new Schema(List.of()) : Schema.of(ColumnProfile.of(table.select(names), workers));
    }

    private Series series(Table table, Schema schema, int knownCount, int stepsAhead) {
        Timeline timeline = Timeline.of(table, group, time);
        Channels channels = new Channels(timeline, schema, knownCount, stepsAhead);
        List<String> read = channels.inputs().names(), ignored = spelled(table, columns.ignored());
        Require.that(
                Set.copyOf(read).size() == read.size(),
                "the group, the time, the targets and the known columns must all be different columns");
        timeline.requireOrder(
                table,
                table.names().stream()
                        .filter(name -> !read.contains(name) && !ignored.contains(name))
                        .toList());
        return new Series(table, channels, progress);
    }

    private static List<String> spelled(Table table, List<String> names) {
        return names.stream().map(name -> table.column(name).name()).distinct().toList();
    }
}
