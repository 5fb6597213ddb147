package dev.somata.internal.stream;

import dev.somata.internal.encode.Coding;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.Readout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A fitted model that never changes, a correction that was solved in one batch, and a small one that follows each row;
 * with the rows and the errors that they have met. Not thread-safe.
 */
final class AdaptiveModel {
    /** A limit on the outputs that a target passes moves beyond it by this share of the span between the limits. */
    private static final double MARGIN = 0.25;

    /** An error below this share of a target's spread is rounding, and a classifier is never expected to miss less. */
    private static final double ROUNDING = 1e-6;

    private static final double LEAST_CLASS_ERROR = 0.02;

    /** While errors are high, the fast correction forgets faster: by this share a row, for each usual error too many. */
    private static final double EXTRA_FORGETTING = 0.2;

    /** The familiar region ends this many times a range, over the root of the fitted rows, beyond that range. */
    private static final double EDGE = 10;

    private final Correction slow;
    private final RecursiveLeastSquares fast;
    private final ReplayMemory memory;
    private final ErrorMonitor errors;

    /** Of the rows that the base was fitted on. */
    private final Ranges fitted;

    private BoundModel base;
    private BoundModel frozen;
    private Ranges ranges;
    private @Nullable LiveModel live;

    AdaptiveModel(
            BoundModel base,
            Correction slow,
            RecursiveLeastSquares fast,
            ReplayMemory memory,
            ErrorMonitor errors,
            Ranges fitted,
            Ranges ranges) {
        this.base = base;
        this.slow = slow;
        this.frozen = base.with(slow.addedTo(base.predictor()));
        this.fast = fast;
        this.memory = memory;
        this.errors = errors;
        this.fitted = fitted;
        this.ranges = ranges;
    }

    /**
     * How the model meets a row.
     *
     * @param scores each target's error over the one that the base's fit expected
     * @param ratio the error over the usual one
     * @param outlierScore the error over that at which a row is an outlier; 0 for classes
     * @param novel from 0 to 1, how far the inputs are from those that the base was fitted on
     * @param unknown whether the base has never seen one of its levels, or one of its columns vary
     * @param familiar whether it lies among the fitted rows; elsewhere, errors grow without any change in the system
     */
    record Assessment(
            double[] encoded,
            double[] outputs,
            double[] scores,
            double ratio,
            double outlierScore,
            double novel,
            boolean unknown,
            boolean familiar) {}

    Assessment assess(double[] cells) {
        live = LiveModel.of(snapshot(), live);
        double[] outputs = live.predict(cells).clone();
        double[] scores = scores(live, cells, base.predicted(outputs));
        double squares = 0, outlierScore = 0;
        for (int k = 0; k < scores.length; k++) {
            double least = base.classifies()
                    ? LEAST_CLASS_ERROR
                    : ROUNDING * ranges.width(base.sources()[base.inputs() + k]) / expected(live, k, outputs[k]);
            double ratio = scores[k] / Math.max(Double.MIN_NORMAL, Math.max(least, errors.usual(k)));
            squares += ratio * ratio / scores.length;
            outlierScore = Math.max(
                    outlierScore, base.classifies() || scores[k] <= least ? 0 : scores[k] / errors.outlying(k));
        }
        boolean unknown = !base.knowsLevels(cells);
        for (int c = 0; c < base.sources()[base.inputs()]; c++) {
            unknown |= fitted.width(c) == 0 && !Double.isNaN(cells[c]) && cells[c] != fitted.lows()[c];
        }
        double novel = Math.max(0, Math.min(1, live.novelty() - 1));
        long rows = base.fit().summary().rows();
        double edge = EDGE / Math.sqrt((double) rows);
        boolean familiar = !unknown
                && novel < 0.5
                && IntStream.of(base.sources())
                        .limit(base.inputs())
                        .noneMatch(c -> fitted.isBeyond(c, cells[c], edge, rows));
        return new Assessment(
                live.cursor().row().clone(),
                outputs,
                scores,
                Math.sqrt(squares),
                outlierScore,
                novel,
                unknown,
                familiar);
    }

    /** The scores of a prediction for the row that {@code live} has just seen. A class's is the probability that it missed. */
    static double[] scores(LiveModel live, double[] cells, double[] predicted) {
        BoundModel model = live.frozen();
        int first = model.sources()[model.inputs()];
        if (model.classifies()) {
            return new double[] {cells[first] < predicted.length ? 1 - predicted[(int) cells[first]] : 1};
        }
        double[] scores = new double[predicted.length];
        Arrays.setAll(
                scores,
                k -> Math.min(
                        Float.MAX_VALUE, Math.abs(cells[first + k] - predicted[k]) / expected(live, k, predicted[k])));
        return scores;
    }

    private static double expected(LiveModel live, int target, double predicted) {
        return Math.max(Double.MIN_NORMAL, live.expectedError(target, predicted));
    }

    /** Learns a row that has just been assessed, and returns it with its prediction. */
    Observation learn(Observation row, Assessment assessment) {
        // An outlier counts as if its noise were that much greater. In a new region it is the model that is wrong,
        // so the row is remembered in full, but it must not pull the fast correction off the old region.
        double excess = Math.max(
                1, assessment.familiar ? assessment.outlierScore : overFittedError(row.cells(), assessment.outputs));
        double trusted = row.weight() / (excess * excess);
        Observation kept = new Observation(
                row.cells(),
                assessment.familiar ? trusted : row.weight(),
                row.number(),
                base.predicted(assessment.outputs));
        ranges = ranges.with(row.cells());
        widenLimits(row.cells());
        memory.add(
                kept,
                fast.learn(
                        assessment.encoded,
                        base.residuals(row.cells(), assessment.outputs),
                        trusted,
                        EXTRA_FORGETTING * errors.unexplained()));
        errors.add(assessment.scores);
        return kept;
    }

    /** The greatest miss over the one that few of the base's held-out rows exceeded. */
    private double overFittedError(double[] cells, double[] outputs) {
        double most = 0;
        for (int k = 0; k < outputs.length && !base.classifies(); k++) {
            double rare = 2 * base.fit().summary().heldOut().targets().get(k).rmse();
            most = Math.max(
                    most,
                    Math.abs(base.cell(base.inputs() + k, cells) - outputs[k]) / Math.max(Double.MIN_NORMAL, rare));
        }
        return most;
    }

    /** Moves the limits on the outputs, which come from the fitted rows, out to this row's targets. */
    private void widenLimits(double[] cells) {
        BoundModel wider = withLimitsAround(base, cells);
        if (!wider.predictor()
                .readout()
                .link()
                .equals(base.predictor().readout().link())) {
            base = wider;
            frozen = base.with(slow.addedTo(base.predictor()));
        }
    }

    static BoundModel withLimitsAround(BoundModel model, double[] cells) {
        Readout readout = model.predictor().readout();
        List<Coding> outputs = new ArrayList<>(readout.outputs());
        for (int k = 0; k < outputs.size() && !model.classifies(); k++) {
            Coding coding = outputs.get(k);
            double sum = BoundModel.sum(coding, model.cell(model.inputs() + k, cells));
            double margin = MARGIN * (coding.high() - coding.low());
            // A floor at zero may have been rounded up.
            boolean below = sum < coding.low() - ROUNDING;
            outputs.set(
                    k,
                    coding.within(
                            below ? sum - margin : coding.low(), sum > coding.high() ? sum + margin : coding.high()));
        }
        return outputs.equals(readout.outputs())
                ? model
                : model.with(model.predictor().with(readout.with(readout.link().with(outputs))));
    }

    /** The system has changed, and the errors are about {@code ratio} times what they were. */
    void restart(double ratio) {
        fast.widen(ratio * ratio);
        errors.restart();
    }

    Snapshot snapshot() {
        return new Snapshot(frozen, fast.correction(), errors.sorted(), ranges);
    }

    BoundModel base() {
        return base;
    }

    Ranges fitted() {
        return fitted;
    }

    Ranges ranges() {
        return ranges;
    }

    /** Whether a value lies more than so many widths outside its column's range. */
    boolean isBeyond(int column, double value, double widths) {
        return ranges.isBeyond(column, value, widths, memory.latest());
    }

    ReplayMemory memory() {
        return memory;
    }

    ErrorMonitor errors() {
        return errors;
    }

    AdaptiveModel copy() {
        return new AdaptiveModel(
                base, slow, fast.copy(), memory.copy(), ErrorMonitor.from(errors.toNode()), fitted, ranges);
    }

    Node toNode() {
        return new Node()
                .put("base", base.fit().toNode())
                .put("slow_correction", slow.toNode())
                .put("fast_correction", fast.toNode())
                .put("memory", memory.toNode())
                .put("errors", errors.toNode())
                .put("fitted_ranges", fitted.packed())
                .put("ranges", ranges.packed());
    }

    static AdaptiveModel from(Node node, StreamColumns columns) {
        RecursiveLeastSquares fast = RecursiveLeastSquares.from(node.node("fast_correction"));
        return new AdaptiveModel(
                BoundModel.of(Fit.from(node.node("base")), columns),
                Correction.from(node.node("slow_correction")),
                fast,
                ReplayMemory.from(
                        node.node("memory"),
                        fast.correction().features().maps().get(0).codebook().units()),
                ErrorMonitor.from(node.node("errors")),
                Ranges.unpacked(node.array("fitted_ranges")),
                Ranges.unpacked(node.array("ranges")));
    }
}
