package dev.somata.tuning;

import dev.somata.map.Codebook;
import dev.somata.output.OutputFunction;
import dev.somata.readout.Examples;
import dev.somata.readout.Features;
import dev.somata.readout.Metric;
import dev.somata.readout.ReadoutKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the output function and the metric, with a small map. */
final class MetricSearch {
    /** Units of all the column maps together, kept few because each step costs the square of the features. */
    static final int COLUMN_UNITS = 100;

    /** A full metric has the square of this many parameters. */
    private static final int MOST_FULL_DIMENSIONS = 48;

    private static final int FEWEST_ROWS_PER_PARAMETER = 8;

    /** An output function whose loss is this many times the best one's is given up. */
    private static final double HOPELESS = 1.08;

    private final Workshop workshop;
    private final Study study;
    private final ModelChoices choices;
    private final int dimensions;
    private final int units;
    private final List<Examples> folds;

    MetricSearch(Workshop workshop, ModelChoices choices) {
        this.workshop = workshop;
        this.study = workshop.study();
        this.choices = choices;
        this.dimensions = study.inputs().mapDimensions();
        this.units = Math.max(
                1,
                Math.min(
                        workshop.units(Integer.MAX_VALUE),
                        Math.min(choices.effort().metricUnits, study.trainingRows() / 2)));
        this.folds = folds();
    }

    /** Up to four folds, with as many rows as the effort allows. Many dimensions or outputs make each row dearer. */
    private List<Examples> folds() {
        List<Examples> all = study.trainingFolds();
        int count = study.isCrossValidated() ? all.size() : Math.min(4, all.size());
        double dearness = Math.max(1, (dimensions + 6.0 * study.outputs().dimensions()) / 100);
        int rows = (int) Math.max(100, choices.effort().metricRows / dearness / count);
        return IntStream.range(0, count)
                .mapToObj(fold -> Examples.concat(IntStream.iterate(fold, f -> f < all.size(), f -> f + count)
                        .mapToObj(all::get)
                        .toList()))
                .map(fold -> fold.sample(rows, choices.training().seed()))
                .toList();
    }

    /** A line of descent: where learning has got to, and the best trial on the way. */
    private record Lineage(Trial last, Trial best) {}

    /** The best small model for each output function that is still in the running. */
    List<Trial> run(Runnable stepDone) {
        Metric identity = Metric.identity(dimensions);
        Codebook codebook =
                choices.frozen() != null ? choices.frozen().codebook() : workshop.trainSmall(identity, units);
        List<Lineage> lineages = new ArrayList<>();
        for (OutputFunction output : choices.outputFunctions(workshop.radius(identity))) {
            Features features =
                    workshop.features(workshop.term(identity, codebook, output, ReadoutKind.LINEAR), COLUMN_UNITS);
            Trial first = workshop.widen(workshop.judge(features, workshop.unknownRidges(), 3), 2);
            lineages.add(new Lineage(first, first));
        }
        int rounds = choices.effort().metricRounds;
        for (int round = 0; round < 2 * rounds; round++) {
            boolean full = round >= rounds;
            if (canLearn(full)) {
                lineages.replaceAll(lineage -> advance(lineage, full));
                double least = lineages.stream()
                        .mapToDouble(lineage -> lineage.best.loss())
                        .min()
                        .orElseThrow();
                if (round >= rounds - 1) {
                    lineages.removeIf(lineage -> lineage.best.loss() > HOPELESS * least);
                }
            }
            stepDone.run();
        }
        return lineages.stream().map(Lineage::best).toList();
    }

    private int parameters(boolean full) {
        return full ? dimensions * (dimensions + 1) / 2 : dimensions;
    }

    private int rows() {
        return folds.stream().mapToInt(Examples::size).sum();
    }

    private boolean canLearn(boolean full) {
        return choices.learnsMetric()
                && folds.size() > 1
                && dimensions > 1
                && (!full || dimensions <= MOST_FULL_DIMENSIONS)
                && rows() >= FEWEST_ROWS_PER_PARAMETER * (parameters(full) + 3);
    }

    private Lineage advance(Lineage lineage, boolean full) {
        Trial from = full ? lineage.best : lineage.last;
        if (full && !lineage.last.map().metric().isDiagonal() && lineage.last != lineage.best) {
            return lineage;
        }
        // Fewer rows want the same absolute ridges: they stand for the noise over the signal.
        MetricLearner.Result learned = new MetricLearner(from.readout().features(), folds, full, study.workers())
                .learn(from.ridges(), choices.effort().metricSteps);
        Features features = from.readout()
                .features()
                .with(learned.map().with(workshop.trainSmall(learned.map().metric(), units)));
        Trial trial = workshop.judge(features, learned.ridges(), 3);
        Trial fair = trial.with(trial.score().times(optimism(trial)));
        return new Lineage(fair, lineage.best.unlessBeatenBy(fair, study.caution()));
    }

    /**
     * How much worse than it looks a trial is likely to be, by Akaike's estimate, when its metric was learned on the very
     * folds that judge it.
     */
    double optimism(Trial trial) {
        Metric metric = trial.map().metric();
        return !study.isCrossValidated() || metric.kind().equals("none")
                ? 1
                : 1 + 2.0 * parameters(!metric.isDiagonal()) / rows();
    }
}
