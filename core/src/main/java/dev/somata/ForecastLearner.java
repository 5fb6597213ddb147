package dev.somata;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.ModelFile;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.Fit;
import dev.somata.internal.sequence.ForecastDesign;
import dev.somata.internal.sequence.ForecastModel;
import dev.somata.internal.sequence.PathSpec;
import dev.somata.internal.sequence.RowBinding;
import dev.somata.internal.sequence.SequenceStream;
import dev.somata.internal.sequence.SkillTally;
import dev.somata.internal.stream.SupervisedStream;
import dev.somata.online.BadRowException;
import dev.somata.online.LearningOptions;
import dev.somata.online.Verdict;
import dev.somata.sequence.ForecastSummary;
import dev.somata.sequence.Skill;
import dev.somata.table.Column;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A forecaster that goes on learning: each step is forecast as it arrives, and learned when its horizon has come. The stage
 * stays as it is, and a {@link Learner} stands behind it. Thread-safe.
 */
public final class ForecastLearner implements OnlineLearner {
    private static final String STEPS = "latest_steps";

    private final ForecastDesign design;
    private final Learner learner;
    private final SequenceStream sequences;
    private final RowBinding inputs;
    private final RowBinding toLearner;
    private final RowBinding fromLearner;
    private final SkillTally tally;

    ForecastLearner(ForecastDesign design, Learner learner) {
        this.design = design;
        this.learner = learner;
        this.sequences = new SequenceStream(design);
        this.inputs = new RowBinding(design.stage().columns(), learner.inputs());
        this.toLearner = new RowBinding(design.outputs().columns(), learner.targets());
        this.fromLearner = new RowBinding(learner.targets().columns(), design.outputs());
        this.tally = new SkillTally(design.targets(), design.horizon() > 0, false);
    }

    /** Goes on from a checkpoint, or starts from any other forecaster's file, with changes to the saved options. */
    public static ForecastLearner load(Path file, UnaryOperator<LearningOptions> change) {
        return ModelFile.read(file, node -> {
            if (!node.text("kind").equals(Forecaster.KIND)) {
                throw new DataException(
                        file + " holds no forecaster, and of the models of sequences only that can go on learning");
            }
            ForecastDesign design = ForecastDesign.from(node);
            if (design.stage().channels().known() > 0) {
                throw new DataException(file + " has known columns: " + SequenceStream.NO_FUTURE);
            }
            Learner learner = new Learner(SupervisedStream.resume(
                    node.node("readout"), options -> change.apply(options).allowGaps()));
            ForecastLearner loaded = new ForecastLearner(design, learner);
            loaded.sequences.restore(node.has(STEPS) ? node.nodes(STEPS) : List.of());
            return loaded;
        });
    }

    /** They start with the targets, unless the horizon is 0. */
    @Override
    public Schema inputs() {
        return design.stage().channels().schema();
    }

    @Override
    public Schema targets() {
        return design.targets();
    }

    /** The group, if there is one, and then the clock's columns. */
    @Override
    public List<String> keys() {
        return design.stage().channels().timeline().columns().stream()
                .map(Column::name)
                .toList();
    }

    @Override
    public long rows() {
        return learner.rows();
    }

    /** Takes the next step of a lone sequence without a clock, and returns the forecast. */
    public double[] step(double... row) {
        Require.that(design.horizon() > 0, "at horizon 0 the targets are not among the columns, so give them apart");
        double[] forecast = new double[targets().size()];
        step(List.of(), row, Arrays.copyOf(row, forecast.length), 1, forecast);
        return forecast;
    }

    /**
     * Takes the next step of any sequence. The prediction is for {@code horizon} steps later, and the verdict is on the
     * earlier row that these targets are the truth for. They may have gaps.
     */
    @Override
    public synchronized Verdict step(
            List<String> keys, double[] cells, double[] truth, double weight, double[] predicted) {
        BadRowException.check(targets(), truth);
        BadRowException.checkWeight(weight);
        SequenceStream.Arrival arrival = take(keys, cells);
        SequenceStream.Row row = arrival.row();
        sequences.forecast(row, fromLearner.of(learner.predict(inputs.of(row.cells()))));
        System.arraycopy(row.forecast(), 0, predicted, 0, truth.length);
        return learn(arrival, truth, weight);
    }

    private SequenceStream.Arrival take(List<String> keys, double[] cells) {
        int groups = Math.min(
                keys.size(), design.stage().channels().timeline().group().isPresent() ? 1 : 0);
        try {
            return sequences.take(
                    String.join("", keys.subList(0, groups)),
                    String.join(" ", keys.subList(groups, keys.size())),
                    cells);
        } catch (DataException e) {
            throw new BadRowException(String.valueOf(e.getMessage()));
        }
    }

    private Verdict learn(SequenceStream.Arrival arrival, double[] truth, double weight) {
        SequenceStream.Example example = sequences.example(arrival, truth);
        Verdict verdict = Verdict.LEARNED;
        if (example != null) {
            double[] taught = toLearner.of(example.outputs());
            if (Arrays.stream(taught).noneMatch(Double::isNaN)) {
                verdict = learner.learnWeighted(inputs.of(example.cells()), taught, weight);
            }
        }
        SequenceStream.Row row = arrival.due();
        if (row != null && (verdict.isLearned() || verdict == Verdict.HELD)) {
            tally.add(row.forecast(), truth, row.latest(), row.latest(), 1);
        }
        return verdict;
    }

    /** The errors of the forecasts whose horizon has come since this learner was made. */
    public synchronized Skill skill() {
        return tally.skill();
    }

    @Override
    public synchronized Forecaster model() {
        Fit fit = learner.model().parts();
        String validation = "each step, before it was learned";
        return new Forecaster(new ForecastModel(
                design,
                fit,
                skill().model().rows() > 0
                        ? new ForecastSummary(
                                design.stage().path().map(PathSpec::season).orElse(0), validation, skill())
                        : ForecastSummary.of(fit.summary(), validation)));
    }

    @Override
    public synchronized Forecaster save(Path file) {
        Forecaster model = model();
        Node node = model.toNode().put(STEPS, sequences.toNodes());
        node.node("readout").put(SupervisedStream.KEY, learner.stream().toNode().get());
        ModelFile.write(file, node);
        return model;
    }
}
