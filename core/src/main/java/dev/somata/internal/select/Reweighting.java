package dev.somata.internal.select;

import dev.somata.internal.compute.Source;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.model.Examples;
import dev.somata.internal.model.Gram;
import dev.somata.internal.model.Link;
import dev.somata.internal.model.Probabilities;
import dev.somata.internal.model.Readout;
import dev.somata.internal.model.RidgeSolver;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Fits a readout under a link by iteratively reweighted least squares, so that each step is one ordinary Gram pass. Classes
 * are fitted to the log loss, and share one weight for each row: a bound on its curvature, which is exact for two. An amount
 * is fitted to the Poisson deviance under a log link.
 *
 * @param coded how the rows' targets are coded
 * @param link the one under which the readout is fitted
 */
record Reweighting(Link coded, Link link) implements Serializable {
    /** No step aims to move a row's logits, or its logarithm, further than this. */
    private static final double LONGEST_STEP = 4;

    private static final double LEAST_CURVATURE = 1e-6;
    /** A first prediction counts as at least this share of the mean amount. */
    private static final double LEAST_AMOUNT = 0.03;

    /**
     * A least-squares readout of indicators as one of logits, with ridges that stand for the same prior.
     *
     * @param factor from its scores to logits
     * @param variance its mean squared error
     */
    static Readout asLogits(Readout scores, double factor, double variance) {
        Link logits = new Link(scores.outputs().stream()
                .map(coding -> new Coding(coding.column(), coding.transform(), factor * coding.centre(), factor))
                .toList());
        double[] ridges = Arrays.stream(scores.ridges())
                .map(ridge -> ridge / Math.max(1e-3, variance * factor * factor))
                .toArray();
        return new Readout(scores.features(), ridges, scores.weights(), logits);
    }

    /** @param start under any link; for classes, its outputs are logits */
    Readout fitted(Readout start, Source<Examples> rows, int steps, Workers workers) {
        Readout readout = start;
        for (int step = 0; step < steps; step++) {
            Readout before = readout;
            Gram gram = Gram.of(
                    start.features(),
                    link.outputs().size(),
                    rows.derive(index -> linearized(before, rows.block(index))),
                    workers,
                    Progress.SILENT);
            readout = start.with(link)
                    .with(new RidgeSolver(start.features(), workers)
                            .solve(List.of(gram), start.ridges())
                            .weights());
            if (step > 0 && link.classifies()) {
                readout = StepLength.best(before, readout, coded, rows, workers);
            }
        }
        return readout;
    }

    private Examples linearized(Readout readout, Examples rows) {
        double[][] outputs = readout.predict(rows.rows(), Workers.ONE);
        double[] weights = new double[rows.size()];
        for (int r = 0; r < weights.length; r++) {
            double[] truth = coded.of(rows.targets()[r]);
            weights[r] = rows.weights()[r]
                    * (link.classifies()
                            ? stepLogits(outputs[r], truth)
                            : stepAmount(outputs[r], truth[0], !readout.link().equals(link)));
        }
        return new Examples(rows.rows(), outputs, weights);
    }

    /** Moves the logits to where a Newton step would take them for this row alone, and returns the step's weight. */
    private static double stepLogits(double[] logits, double[] truth) {
        double[] misses = Probabilities.softmax(logits, 1);
        double curvature = LEAST_CURVATURE,
                mean = Arrays.stream(logits).average().orElse(0);
        for (int k = 0; k < misses.length; k++) {
            curvature = Math.max(curvature, 2 * misses[k] * (1 - misses[k]));
            misses[k] -= truth[k];
            curvature = Math.max(curvature, Math.abs(misses[k]) / LONGEST_STEP);
        }
        for (int k = 0; k < misses.length; k++) {
            logits[k] -= mean + misses[k] / curvature;
        }
        return curvature;
    }

    /** The same for an amount, which it replaces by a sum. */
    private double stepAmount(double[] amount, double truth, boolean first) {
        Coding coding = link.outputs().get(0);
        double mean = coding.decode(0),
                predicted = Math.max(amount[0], (first ? LEAST_AMOUNT : LEAST_CURVATURE) * mean);
        double curvature = Math.max(predicted, (truth - predicted) / LONGEST_STEP);
        amount[0] = coding.encode(predicted) + (truth - predicted) / curvature / coding.scale();
        return curvature / mean;
    }
}
