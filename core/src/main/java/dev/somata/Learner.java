package dev.somata;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Internals;
import dev.somata.internal.format.ModelFile;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.Invertible;
import dev.somata.internal.stream.SupervisedStream;
import dev.somata.inverse.Solver;
import dev.somata.online.BadRowException;
import dev.somata.online.LearningOptions;
import dev.somata.online.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A regressor or classifier that goes on learning, row by row, in bounded memory.
 *
 * <pre>{@code
 * Learner live = model.learner();
 * double[] expected = live.predict(angles);
 * live.learn(angles, measuredHand);
 * }</pre>
 *
 * <p>Thread-safe. {@code predict}, {@code jacobian} and the solver never wait and never see a half-updated model. A row
 * that is learned shows in the next prediction.
 */
public final class Learner implements OnlineLearner {
    private final SupervisedStream stream;

    /** With what it was made for. Two threads may both make one, which does no harm. */
    private volatile Map.@Nullable Entry<Invertible, Solver> solver;

    Learner(SupervisedStream stream) {
        this.stream = stream;
    }

    SupervisedStream stream() {
        return stream;
    }

    /** A learner that starts as this regressor or classifier. For a cold start, see {@link RegressorTrainer#learner}. */
    public static Learner of(SupervisedModel model, LearningOptions options) {
        return new Learner(SupervisedStream.from(model.parts(), options));
    }

    /** Goes on exactly where a checkpoint left off, or starts from any other regressor's or classifier's file. */
    public static Learner load(Path file) {
        return load(file, UnaryOperator.identity());
    }

    /** With changes to the saved options. */
    public static Learner load(Path file, UnaryOperator<LearningOptions> change) {
        return ModelFile.read(file, node -> {
            if (!(ModelKinds.from(node) instanceof SupervisedModel)) {
                throw new DataException(file + " holds neither a regressor nor a classifier");
            }
            return new Learner(SupervisedStream.resume(node, change));
        });
    }

    @Override
    public Schema inputs() {
        return stream.inputs();
    }

    @Override
    public Schema targets() {
        return stream.targets();
    }

    public LearningOptions options() {
        return stream.options();
    }

    @Override
    public long rows() {
        return stream.rows();
    }

    /** The cell that stands for a text in a text input, or for a class. It may be a new one. */
    @Override
    public double level(String column, String text) {
        return stream.level(column, text);
    }

    /**
     * The predicted targets, or the cell of the likeliest class. For the first few rows of a cold start, NaN.
     *
     * @throws BadRowException if a value is not finite or is a gap that cannot be used
     */
    public double[] predict(double[] row) {
        double[] out = new double[targets().size()];
        predict(row, out);
        return out;
    }

    /** As {@link #predict(double[])}. A thread allocates only when it first meets a retrained model. */
    public void predict(double[] row, double[] out) {
        stream.predict(row, out);
    }

    /** Predictions between bounds, one of each for each target. */
    public record Interval(double[] predicted, double[] lower, double[] upper) {
        public Interval {
            predicted = predicted.clone();
            lower = lower.clone();
            upper = upper.clone();
        }

        @Override
        public double[] predicted() {
            return predicted.clone();
        }

        @Override
        public double[] lower() {
            return lower.clone();
        }

        @Override
        public double[] upper() {
            return upper.clone();
        }
    }

    /** With bounds that hold this share of the true values, as judged on the latest rows before they were learned. */
    public Interval interval(double[] row, double coverage) {
        double[][] all = stream.interval(row, coverage);
        return new Interval(all[0], all[1], all[2]);
    }

    /**
     * Learns a copy of one row.
     *
     * @throws BadRowException if a value is not finite or is a gap that cannot be used; nothing has changed then
     */
    public Verdict learn(double[] row, double... targets) {
        return stream.learn(row, targets, 1);
    }

    /** A row of weight 2 counts as two. */
    public Verdict learnWeighted(double[] row, double[] targets, double weight) {
        return stream.learn(row, targets, weight);
    }

    @Override
    public Verdict step(List<String> keys, double[] row, double[] targets, double weight, double[] predicted) {
        predict(row, predicted);
        return learnWeighted(row, targets, weight);
    }

    /** Says that the system has just changed, which the learner would otherwise notice some rows later. */
    public void changed() {
        stream.changed();
    }

    /** The derivatives {@code [target][input]} of the present prediction, in the columns' own units. */
    public double[][] jacobian(double[] row) {
        double[][] out = new double[targets().size()][inputs().size()];
        jacobian(row, out);
        return out;
    }

    /** As {@link #jacobian(double[])}. A thread allocates only when it first meets a retrained model. */
    public void jacobian(double[] row, double[][] out) {
        stream.jacobian(row, out);
    }

    /** A solver that always sees the latest model. Its inputs stay within the ranges that they have had so far. */
    @SuppressWarnings("ReferenceEquality")
    public Solver solver() {
        Invertible model = stream.invertible();
        Map.Entry<Invertible, Solver> made = solver;
        if (made == null || made.getKey() != model) {
            made = Map.entry(model, Internals.make(Solver.class, model));
            solver = made;
        }
        return made.getValue();
    }

    /** After a cold start, it may leave out useless inputs and number levels its own way. */
    @Override
    public SupervisedModel model() {
        return ModelKinds.of(stream.fit().get());
    }

    /** The {@link #model()} of a learner whose targets are numbers. */
    public Regressor regressor() {
        if (model() instanceof Regressor regressor) {
            return regressor;
        }
        throw new IllegalStateException("this learner predicts classes, so its model is a Classifier");
    }

    @Override
    public synchronized SupervisedModel save(Path file) {
        Supplier<Fit> fit;
        Supplier<Node> state;
        // Learning waits for a quick copy, but not for the disk.
        synchronized (stream) {
            fit = stream.fit();
            state = stream.toNode();
        }
        SupervisedModel model = ModelKinds.of(fit.get());
        ModelFile.write(file, Node.of(model).put(SupervisedStream.KEY, state.get()));
        return model;
    }
}
