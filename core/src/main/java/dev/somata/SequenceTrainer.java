package dev.somata;

import dev.somata.encoder.Scaling;
import dev.somata.encoder.Transform;
import dev.somata.internal.check.Require;
import dev.somata.internal.sequence.Channels;
import dev.somata.internal.sequence.PathSpec;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.online.LearningOptions;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.sequence.Memory;
import dev.somata.table.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Settings for the models that read rows as the steps of sequences. What is given is obeyed, and what is left open is
 * chosen from the data. Immutable: each method returns new settings.
 */
public final class SequenceTrainer {
    static final SequenceTrainer DEFAULTS = new SequenceTrainer(new SequenceSettings());

    private static final int LONGEST_SEASON = 1_000_000;

    private final SequenceSettings settings;

    private SequenceTrainer(SequenceSettings settings) {
        this.settings = settings;
    }

    private SequenceTrainer with(Consumer<SequenceSettings> change) {
        SequenceSettings changed = settings.copy();
        change.accept(changed);
        return new SequenceTrainer(changed);
    }

    /** Rows with one value in this column are one sequence, wherever they stand. Without it, the table is one. */
    public SequenceTrainer group(String column) {
        return with(s -> s.group = column);
    }

    /** The clock, which orders the rows and shows missing steps: numbers, dates, or a date and a time in two columns. */
    public SequenceTrainer time(List<String> columns) {
        return with(s -> s.time = List.copyOf(columns));
    }

    public SequenceTrainer time(String... columns) {
        return time(List.of(columns));
    }

    /** Columns whose future a forecaster may read, because it is known in advance. */
    public SequenceTrainer known(List<String> columns) {
        return with(s -> s.known = List.copyOf(columns));
    }

    public SequenceTrainer known(String... columns) {
        return known(List.of(columns));
    }

    /** How many steps ahead a forecaster predicts; 1 unless given. At 0, it predicts the present from the other columns alone. */
    public SequenceTrainer horizon(int steps) {
        return with(s -> s.horizon = Channels.checkHorizon(steps));
    }

    /** The length of the path that a forecaster is fitted and judged for. If left open, it follows from the clock. */
    public SequenceTrainer steps(int steps) {
        return with(s -> s.steps = PathSpec.checkSteps(steps));
    }

    /** The steps after which the targets repeat. */
    public SequenceTrainer season(int steps) {
        Require.within("season", steps, 2, LONGEST_SEASON);
        return with(s -> s.season = steps);
    }

    /** If left open, a forecaster chooses it on held-out steps, and the other models take {@link Memory#merge()}. */
    public SequenceTrainer memory(Memory memory) {
        return with(s -> s.memory = memory);
    }

    /** Exactly these inputs, beside a forecaster's targets and known columns. */
    public SequenceTrainer inputs(List<String> names) {
        return with(s -> s.columns = s.columns.inputs(names));
    }

    public SequenceTrainer inputs(String... names) {
        return inputs(List.of(names));
    }

    public SequenceTrainer ignore(List<String> names) {
        return with(s -> s.columns = s.columns.ignore(names));
    }

    /** The columns by which a sequence map's units are labelled. If left open, the text columns. */
    public SequenceTrainer labels(List<String> names) {
        return with(s -> s.labels = List.copyOf(names));
    }

    /** The column that says how much it counts to forecast each row. */
    public SequenceTrainer weight(String column) {
        return with(s -> s.weight = column);
    }

    /** How the map is trained: the sequence map, or a forecaster's readout's. These settings go over earlier ones. */
    public SequenceTrainer map(MapTraining training) {
        return with(s -> s.training = training.orElse(s.training));
    }

    public SequenceTrainer lattice(Lattice lattice) {
        return map(MapTraining.defaults().lattice(lattice));
    }

    public SequenceTrainer scaling(Scaling scaling) {
        return with(s -> {
            s.encoding = s.encoding.scaling(scaling);
            s.readout = s.readout.scaling(scaling);
        });
    }

    public SequenceTrainer transform(Transform transform) {
        return with(s -> {
            s.encoding = s.encoding.transform(transform);
            s.readout = s.readout.transform(transform);
        });
    }

    /** Changes the settings of the regressor or classifier behind the stage: its output function, ridge or effort. */
    public SequenceTrainer readout(UnaryOperator<RegressorTrainer> change) {
        return with(s -> s.readout = change.apply(s.readout));
    }

    public SequenceTrainer seed(long seed) {
        return with(s -> s.training = s.training.seed(seed));
    }

    /** The number of threads, which never changes the result. */
    public SequenceTrainer threads(int threads) {
        return with(s -> s.workers = new Workers(threads));
    }

    public SequenceTrainer progress(Progress progress) {
        return with(s -> s.progress = progress);
    }

    /** An unsupervised map of the numeric columns. */
    public SequenceMap fitMap(Table table) {
        return new SequenceMapFit(settings).map(table);
    }

    /** A forecaster of numbers. */
    public Forecaster fit(Table table, List<String> targets) {
        return new ForecasterFit(settings).forecaster(table, targets, false);
    }

    public Forecaster fit(Table table, String... targets) {
        return fit(table, List.of(targets));
    }

    /** A forecaster of a class that changes from step to step. */
    public Forecaster fitStepClassifier(Table table, String target) {
        return new ForecasterFit(settings).forecaster(table, List.of(target), true);
    }

    /** A classifier of whole sequences, each of which has one label. */
    public SequenceClassifier fitSequenceClassifier(Table table, String target) {
        return new SequenceMapFit(settings).classifier(table, target);
    }

    /** A classifier of whole sequences if no group's label changes, unless the horizon is 0; otherwise one of steps. */
    public SequenceModel fitClassifier(Table table, String target) {
        return new SequenceMapFit(settings).labelsWholeSequences(table, target)
                ? fitSequenceClassifier(table, target)
                : fitStepClassifier(table, target);
    }

    /**
     * A forecaster of numeric columns that starts from nothing, and takes the rows as they come. If the memory is open, it is the last 8 steps.
     *
     * @param others the columns that are read beside the targets
     */
    public ForecastLearner learner(List<String> others, List<String> targets, LearningOptions options) {
        return new ForecasterFit(settings).learner(others, targets, options);
    }
}
