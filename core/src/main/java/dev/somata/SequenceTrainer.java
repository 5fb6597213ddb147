package dev.somata;

import dev.somata.check.Require;
import dev.somata.encoder.Scaling;
import dev.somata.encoder.Transform;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.online.LearningOptions;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.sequence.Channels;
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
    static final SequenceTrainer DEFAULTS = new SequenceTrainer(new SequenceFit());

    private static final int LONGEST_SEASON = 1_000_000;

    private final SequenceFit fit;

    private SequenceTrainer(SequenceFit fit) {
        this.fit = fit;
    }

    private SequenceTrainer with(Consumer<SequenceFit> change) {
        SequenceFit changed = fit.copy();
        change.accept(changed);
        return new SequenceTrainer(changed);
    }

    /** Rows with one value in this column are one sequence, wherever they stand. Without it, the table is one. */
    public SequenceTrainer group(String column) {
        return with(f -> f.group = column);
    }

    /** The clock, which orders the rows and shows missing steps: numbers, dates, or a date and a time in two columns. */
    public SequenceTrainer time(List<String> columns) {
        return with(f -> f.time = List.copyOf(columns));
    }

    public SequenceTrainer time(String... columns) {
        return time(List.of(columns));
    }

    /** Columns whose future a forecaster may read, because it is known in advance. */
    public SequenceTrainer known(List<String> columns) {
        return with(f -> f.known = List.copyOf(columns));
    }

    public SequenceTrainer known(String... columns) {
        return known(List.of(columns));
    }

    /** How many steps ahead a forecaster predicts; 1 unless given. At 0, it predicts the present from the other columns alone. */
    public SequenceTrainer horizon(int steps) {
        return with(f -> f.horizon = Channels.checkHorizon(steps));
    }

    /** The steps after which the targets repeat. */
    public SequenceTrainer season(int steps) {
        Require.that(
                steps >= 2 && steps <= LONGEST_SEASON, "season must be from 2 to " + LONGEST_SEASON + ", not " + steps);
        return with(f -> f.season = steps);
    }

    /** If left open, a forecaster chooses it on held-out steps, and the other models take {@link Memory#merge()}. */
    public SequenceTrainer memory(Memory memory) {
        return with(f -> f.memory = memory);
    }

    /** Exactly these inputs, beside a forecaster's targets and known columns. */
    public SequenceTrainer inputs(List<String> names) {
        return with(f -> f.columns = f.columns.inputs(names));
    }

    public SequenceTrainer inputs(String... names) {
        return inputs(List.of(names));
    }

    public SequenceTrainer ignore(List<String> names) {
        return with(f -> f.columns = f.columns.ignore(names));
    }

    /** The columns by which a sequence map's units are labelled. If left open, the text columns. */
    public SequenceTrainer labels(List<String> names) {
        return with(f -> f.labels = List.copyOf(names));
    }

    /** The column that says how much it counts to forecast each row. */
    public SequenceTrainer weight(String column) {
        return with(f -> f.weight = column);
    }

    /** How the map is trained: the sequence map, or a forecaster's readout's. These settings go over earlier ones. */
    public SequenceTrainer map(MapTraining settings) {
        return with(f -> f.training = settings.orElse(f.training));
    }

    public SequenceTrainer lattice(Lattice lattice) {
        return map(MapTraining.defaults().lattice(lattice));
    }

    public SequenceTrainer scaling(Scaling scaling) {
        return with(f -> {
            f.encoding = f.encoding.scaling(scaling);
            f.readout = f.readout.scaling(scaling);
        });
    }

    public SequenceTrainer transform(Transform transform) {
        return with(f -> {
            f.encoding = f.encoding.transform(transform);
            f.readout = f.readout.transform(transform);
        });
    }

    /** Changes the settings of the regressor or classifier behind the stage: its output function, ridge or effort. */
    public SequenceTrainer readout(UnaryOperator<RegressorTrainer> change) {
        return with(f -> f.readout = change.apply(f.readout));
    }

    public SequenceTrainer seed(long seed) {
        return with(f -> f.training = f.training.seed(seed));
    }

    /** The number of threads, which never changes the result. */
    public SequenceTrainer threads(int threads) {
        return with(f -> f.workers = new Workers(threads));
    }

    public SequenceTrainer progress(Progress progress) {
        return with(f -> f.progress = progress);
    }

    /** An unsupervised map of the numeric columns. */
    public SequenceMap fitMap(Table table) {
        return fit.map(table);
    }

    /** A forecaster of numbers. */
    public Forecaster fit(Table table, List<String> targets) {
        return fit.forecaster(table, targets, false);
    }

    public Forecaster fit(Table table, String... targets) {
        return fit(table, List.of(targets));
    }

    /** A forecaster of a class that changes from step to step. */
    public Forecaster fitStepClassifier(Table table, String target) {
        return fit.forecaster(table, List.of(target), true);
    }

    /** A classifier of whole sequences, each of which has one label. */
    public SequenceClassifier fitSequenceClassifier(Table table, String target) {
        return fit.classifier(table, target);
    }

    /** A classifier of whole sequences if no group's label changes, unless the horizon is 0; otherwise one of steps. */
    public SequenceModel fitClassifier(Table table, String target) {
        return fit.labelsWholeSequences(table, target)
                ? fitSequenceClassifier(table, target)
                : fitStepClassifier(table, target);
    }

    /**
     * A forecaster of numeric columns that starts from nothing, and takes the rows as they come. If the memory is open, it is the last 8 steps.
     *
     * @param others the columns that are read beside the targets
     */
    public ForecastLearner learner(List<String> others, List<String> targets, LearningOptions options) {
        return fit.learner(others, targets, options);
    }
}
