package dev.somata.internal.select;

import dev.somata.dataset.Validation;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.dataset.Dataset;
import dev.somata.internal.dataset.Inputs;
import dev.somata.internal.dataset.Outputs;
import dev.somata.internal.dataset.Split;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.model.Examples;
import dev.somata.internal.model.Features;
import dev.somata.internal.model.Gram;
import dev.somata.internal.model.Link;
import dev.somata.internal.model.MapTerm;
import dev.somata.internal.model.Metric;
import dev.somata.internal.model.Readout;
import dev.somata.internal.model.RidgeSolver;
import dev.somata.map.Match;
import dev.somata.run.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The search's rows under one coding of inputs and outputs, dealt into folds. It fits readouts and scores them. */
public final class CrossValidation {
    private static final int COLUMN_ROWS = 4096;
    private static final int STRETCHES = 6;
    /** With fewer held-out rows, the worst of their stretches is mostly chance. */
    private static final int FEWEST_STRETCHED = 600;
    /** A row adds at least this to the loss, so that rounding does not decide between two exact models. */
    private static final double ROUNDING = 1e-20;

    private final Inputs inputs;
    private final Encoder outputs;
    private final Split split;
    private final Workers workers;
    private final Examples all;
    private final List<Examples> folds;

    /** The rows that are held out, fold after fold, with their true outputs and their clusters counted from 0. */
    private final Examples heldOut;

    private final double heldOutWeight;
    private final double[][] truths;
    private final int[] clusters;

    /** The groups of rows that need a Gram matrix each. */
    private final List<Examples> parts;

    /** What a squared error in each output adds to the loss. */
    private final double[] lossWeights;

    private final double[][] columnRows;
    private @Nullable Trial linear;

    CrossValidation(Dataset sample, Inputs inputs, Encoder outputs, Split split, Workers workers) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.split = split;
        this.workers = workers;
        this.all = sample.allExamples(inputs.encoder(), outputs, workers);
        this.folds = IntStream.range(0, split.folds())
                .mapToObj(fold -> all.pick(split.rowsOf(fold)))
                .toList();
        this.parts = isCrossValidated() ? folds : List.of(Examples.concat(folds.subList(1, folds.size())));
        int[] held = IntStream.range(0, split.validated())
                .flatMap(fold -> Arrays.stream(split.rowsOf(fold)))
                .toArray();
        this.heldOut = all.pick(held);
        this.heldOutWeight = Arrays.stream(heldOut.weights()).sum();
        this.columnRows = all.sample(COLUMN_ROWS, 0).rows();
        int[] present = Arrays.stream(held)
                .map(r -> split.clusters()[r])
                .sorted()
                .distinct()
                .toArray();
        this.clusters = Arrays.stream(held)
                .map(r -> Arrays.binarySearch(present, split.clusters()[r]))
                .toArray();
        double[][] cells = sample.targets().toRows();
        this.truths = Arrays.stream(held).mapToObj(r -> truth(cells[r])).toArray(double[][]::new);
        this.lossWeights = lossWeights(Arrays.stream(cells).map(this::truth).toArray(double[][]::new));
    }

    private double[] truth(double[] cells) {
        return isClassification()
                ? outputs.codings().stream()
                        .mapToDouble(coding -> coding.transform().apply(cells[0]))
                        .toArray()
                : cells;
    }

    private double[] lossWeights(double[][] all) {
        double[] variances = IntStream.range(0, outputs.dimensions())
                .mapToDouble(k -> Moments.of(
                                Arrays.stream(all).mapToDouble(row -> row[k]).toArray())
                        .variance())
                .toArray();
        double pooled = Arrays.stream(variances).average().orElse(0);
        double weight = heldOutWeight * variances.length;
        return Arrays.stream(variances)
                .map(v -> isClassification() ? pooled : v)
                .map(v -> v > 0 ? 1 / (v * weight) : 0)
                .toArray();
    }

    Inputs inputs() {
        return inputs;
    }

    Encoder outputs() {
        return outputs;
    }

    Split split() {
        return split;
    }

    Workers workers() {
        return workers;
    }

    Examples heldOut() {
        return heldOut;
    }

    double[][] truths() {
        return truths;
    }

    boolean isClassification() {
        return outputs.coding(0).isIndicator();
    }

    boolean isCrossValidated() {
        return split.validated() == split.folds();
    }

    /** The folds on which a metric may be learned: all that are not kept for judging it, or else all. */
    List<Examples> trainingFolds() {
        return isCrossValidated() ? folds : folds.subList(1, folds.size());
    }

    int trainingRows() {
        return parts.stream().mapToInt(Examples::size).sum();
    }

    /** The Gram matrices that a trial holds. */
    int gramCount() {
        return parts.size();
    }

    /**
     * How much worse than it looks a model is likely to be, by Akaike's estimate, when its metric was learned on the very
     * folds that judge it.
     */
    double optimism(Features features) {
        double parameters = features.maps().stream()
                .map(MapTerm::metric)
                .filter(metric -> isCrossValidated() && !metric.kind().equals("none"))
                .mapToDouble(metric -> Metric.parameters(metric.dimensions(), !metric.isDiagonal()))
                .sum();
        return 1 + 2 * parameters / trainingRows();
    }

    /** Linear regression on the columns as they are, at its best ridge. */
    Trial linear() {
        if (linear == null) {
            linear = RidgeSearch.best(ModelSpec.linear(inputs, outputs), this, Features.of(inputs.linearTerm()), null);
        }
        return linear;
    }

    /** Enough rows to show how the columns are spread. */
    double[][] columnRows() {
        return columnRows;
    }

    /** The root of the mean squared distance of the rows from their centre, as a match sees them. Never 0. */
    double radius(Metric metric, Match match) {
        double[] position = new double[metric.dimensions()], mean = new double[position.length];
        double squares = 0;
        for (int r = 0; r < columnRows.length; r++) {
            metric.apply(columnRows[r], position);
            double[] step = match.isAngular() ? match.seen(position) : position;
            // Welford's update.
            RowKernels.ACTIVE.addScaled(step, -1, mean, mean.length);
            squares += RowKernels.ACTIVE.dot(step, 0, step, step.length) * r / (r + 1);
            RowKernels.ACTIVE.addScaled(mean, 1.0 / (r + 1), step, mean.length);
        }
        double radius = Math.sqrt(squares / columnRows.length);
        return radius > 0 ? radius : 1;
    }

    /** What one row of unit weight adds to a score. */
    double loss(double[] predicted, double[] truth) {
        return IntStream.range(0, lossWeights.length)
                .mapToDouble(k -> lossWeights[k] * (predicted[k] - truth[k]) * (predicted[k] - truth[k]))
                .sum();
    }

    /** The Gram matrix of each group of rows that needs one. */
    List<Gram> grams(Features features) {
        return workers.map(parts.size(), (part, share) -> Gram.of(features, parts.get(part), share));
    }

    /** Solves for each validated fold without its rows, at the specification's ridges, and scores the predictions. */
    Trial trial(ModelSpec spec, List<Gram> grams, RidgeSolver solver) {
        Features features = grams.get(0).features();
        double[] ridges = spec.ridges();
        List<Readout> readouts = new ArrayList<>();

        for (int fold = 0; fold < split.validated(); fold++) {
            List<Gram> others = new ArrayList<>(grams);
            if (others.size() > 1) {
                others.remove(fold);
            }
            readouts.add(
                    new Readout(features, ridges, solver.solve(others, ridges).weights(), outputs.codings()));
        }
        double[][] sums = heldOutSums(readouts);
        Link link = unbiased(readouts.get(0).link(), sums);
        double[][] predicted = Arrays.stream(sums).map(link::of).toArray(double[][]::new);
        return new Trial(
                spec,
                this,
                readouts.stream().map(readout -> readout.with(link)).toList(),
                sums,
                predicted,
                score(predicted).times(optimism(features)),
                grams);
    }

    /** @param readouts for each validated fold, one that has not seen it */
    double[][] heldOutSums(List<Readout> readouts) {
        return IntStream.range(0, split.validated())
                .mapToObj(fold -> readouts.get(fold).sums(folds.get(fold).rows(), workers))
                .flatMap(Arrays::stream)
                .toArray(double[][]::new);
    }

    /** A trial's held-out sums, moved as far from the truth as they are likely to be on new rows. */
    double[][] honest(Trial trial) {
        double factor = Math.sqrt(optimism(trial.readout().features()));
        double[][] moved = new double[truths.length][];
        Arrays.setAll(
                moved,
                r -> IntStream.range(0, truths[r].length)
                        .mapToDouble(
                                k -> heldOut.targets()[r][k] + factor * (trial.sums()[r][k] - heldOut.targets()[r][k]))
                        .toArray());
        return moved;
    }

    /** For time-ordered rows, the held-out ones in a few stretches. Later rows may be like the worst of them. */
    List<int[]> stretches() {
        if (split.validation() != Validation.BLOCKS || clusters.length < FEWEST_STRETCHED) {
            return List.of();
        }
        int[] inOrder = IntStream.range(0, clusters.length)
                .boxed()
                .sorted(Comparator.comparingInt(r -> clusters[r]))
                .mapToInt(r -> r)
                .toArray();
        return IntStream.range(0, STRETCHES)
                .mapToObj(i -> Arrays.copyOfRange(
                        inOrder, i * inOrder.length / STRETCHES, (i + 1) * inOrder.length / STRETCHES))
                .toList();
    }

    Examples all() {
        return all;
    }

    int[] foldOfEachRow() {
        int[] byRow = new int[all.size()];
        IntStream.range(0, split.folds())
                .forEach(fold -> Arrays.stream(split.rowsOf(fold)).forEach(r -> byRow[r] = fold));
        return byRow;
    }

    /** The rows that a validated fold's readout is fitted on. */
    Examples without(int fold) {
        return Examples.concat(IntStream.range(0, folds.size())
                .filter(f -> f != fold || folds.size() == 1)
                .mapToObj(folds::get)
                .toList());
    }

    /** The factor from the held-out rows' scores to logits. */
    double inverseTemperature(double[][] scores) {
        return new Link(outputs.codings()).calibrated(scores, truths).inverseTemperature();
    }

    double meanSquaredError(double[][] predicted) {
        return IntStream.range(0, predicted.length)
                .mapToDouble(r -> IntStream.range(0, lossWeights.length)
                        .mapToDouble(k -> Math.pow(predicted[r][k] - truths[r][k], 2))
                        .average()
                        .orElse(0))
                .average()
                .orElse(0);
    }

    /** The mean log loss of the held-out rows' probabilities. */
    Score logLoss(double[][] probabilities) {
        double[] losses = new double[probabilities.length];
        workers.forRanges(losses.length, (from, to) -> {
            for (int r = from; r < to; r++) {
                for (int k = 0; k < lossWeights.length; k++) {
                    losses[r] -= softened(r, k) * StrictMath.log(probabilities[r][k] + Double.MIN_NORMAL);
                }
            }
        });
        double[] shares = new double[Arrays.stream(clusters).max().orElse(0) + 1];
        for (int r = 0; r < losses.length; r++) {
            shares[clusters[r]] += heldOut.weights()[r] / heldOutWeight * losses[r];
        }
        return Score.of(shares);
    }

    /** Platt's softened labels: a finite number of right answers never justifies certainty. */
    private double softened(int row, int output) {
        double doubt = 1.0 / (truths.length + 2);
        return (1 - doubt) * truths[row][output] + doubt / lossWeights.length;
    }

    /** The derivative of {@link #logLoss} by one logit. */
    double logLossSlope(int row, int output, double probability) {
        return heldOut.weights()[row] / heldOutWeight * (probability - softened(row, output));
    }

    /** The derivative of {@link #score} by one prediction. */
    double lossSlope(int row, int output, double predicted) {
        return 2 * heldOut.weights()[row] * lossWeights[output] * (predicted - truths[row][output]);
    }

    Link unbiased(Link link, double[][] sums) {
        return new Link(IntStream.range(0, outputs.dimensions())
                .mapToObj(k -> unbias(link, sums, k))
                .toList());
    }

    /**
     * Undoing a curve turns a mean into something like a median. This moves an output's predictions along their curve
     * until they add up to the truths, and returns the coding that does the same.
     */
    private Coding unbias(Link link, double[][] sums, int output) {
        Coding coding = link.outputs().get(output);
        ColumnTransform curve = coding.transform();
        if (curve instanceof ColumnTransform.Identity || coding.isIndicator()) {
            return coding;
        }
        double shortfall = 0;
        double response = 0;
        for (int r = 0; r < sums.length; r++) {
            double predicted = link.apply(output, sums[r][output]);
            shortfall += heldOut.weights()[r] * (truths[r][output] - predicted);
            response += heldOut.weights()[r] / curve.slope(predicted);
        }
        return Outputs.shifted(coding, StrictMath.log1p(Math.max(-0.5, shortfall / response)));
    }

    Score score(double[][] predicted) {
        return score(predicted, 0, lossWeights.length);
    }

    /** The part of the score that some of the outputs make. */
    Score score(double[][] predicted, int from, int to) {
        double[] shares = new double[Arrays.stream(clusters).max().orElse(0) + 1];
        for (int r = 0; r < predicted.length; r++) {
            for (int k = from; k < to; k++) {
                double miss = predicted[r][k] - truths[r][k];
                shares[clusters[r]] += heldOut.weights()[r] * Math.max(lossWeights[k] * miss * miss, ROUNDING);
            }
        }
        return Score.of(shares);
    }

    /** The trial's readout, fitted on the held-out rows too. The trial's Gram matrices are used up. */
    Readout refit(Trial trial) {
        if (!isCrossValidated()) {
            trial.grams().get(0).adder(heldOut.size(), workers).add(heldOut);
        }
        return trial.readout()
                .with(new RidgeSolver(trial.readout().features(), workers)
                        .solve(trial.grams(), trial.spec().ridges())
                        .weights());
    }
}
