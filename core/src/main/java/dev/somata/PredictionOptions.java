package dev.somata;

import dev.somata.internal.check.Require;
import dev.somata.run.Progress;
import dev.somata.run.Workers;

/**
 * What {@code predict} gives beside the predictions. Immutable.
 *
 * @param coverage a regressor adds {@code lower_} and {@code upper_} columns that hold this share of the true values; 0 for none
 * @param withNovelty adds {@code novelty}, which is above 1 for a row unlike any in training
 * @param withProbabilities a classifier adds a {@code probability_} column for each class
 * @param withUnit adds the winner's {@code unit}, {@code unit_row}, {@code unit_column} and {@code distance}
 * @param withContributions adds {@code baseline}, and a {@code contribution_} for each input, which add up to the prediction
 * @param threshold the probability from which a classifier predicts {@code thresholdClass}; 0 for the likeliest class
 * @param thresholdClass empty for the rarer of two
 * @param progress hears of unseen categories, and if many rows are novel
 */
public record PredictionOptions(
        double coverage,
        boolean withNovelty,
        boolean withProbabilities,
        boolean withUnit,
        boolean withContributions,
        double threshold,
        String thresholdClass,
        Workers workers,
        Progress progress) {
    /** The predictions alone, on all processors. */
    public static PredictionOptions defaults() {
        return new PredictionOptions(0, false, false, false, false, 0, "", Workers.all(), Progress.SILENT);
    }

    public PredictionOptions interval(double share) {
        Require.that(
                share > 0 && share < 1, "an interval's coverage must lie between 0 and 1, such as 0.9, not " + share);
        return new PredictionOptions(
                share,
                withNovelty,
                withProbabilities,
                withUnit,
                withContributions,
                threshold,
                thresholdClass,
                workers,
                progress);
    }

    public PredictionOptions novelty() {
        return new PredictionOptions(
                coverage,
                true,
                withProbabilities,
                withUnit,
                withContributions,
                threshold,
                thresholdClass,
                workers,
                progress);
    }

    public PredictionOptions probabilities() {
        return new PredictionOptions(
                coverage, withNovelty, true, withUnit, withContributions, threshold, thresholdClass, workers, progress);
    }

    public PredictionOptions unit() {
        return new PredictionOptions(
                coverage,
                withNovelty,
                withProbabilities,
                true,
                withContributions,
                threshold,
                thresholdClass,
                workers,
                progress);
    }

    /** Each input's contribution to each prediction. For a classifier, that is the probability of the predicted class. */
    public PredictionOptions explain() {
        return new PredictionOptions(
                coverage, withNovelty, withProbabilities, withUnit, true, threshold, thresholdClass, workers, progress);
    }

    /** Predicts this class wherever it has this probability or more, and elsewhere the likeliest of the others. */
    public PredictionOptions threshold(String label, double probability) {
        Require.that(probability > 0 && probability < 1, "a threshold must lie between 0 and 1, not " + probability);
        return new PredictionOptions(
                coverage,
                withNovelty,
                withProbabilities,
                withUnit,
                withContributions,
                probability,
                label,
                workers,
                progress);
    }

    /** The same for the rarer of two classes. */
    public PredictionOptions threshold(double probability) {
        return threshold("", probability);
    }

    public PredictionOptions threads(int threads) {
        return new PredictionOptions(
                coverage,
                withNovelty,
                withProbabilities,
                withUnit,
                withContributions,
                threshold,
                thresholdClass,
                new Workers(threads),
                progress);
    }

    public PredictionOptions progress(Progress listener) {
        return new PredictionOptions(
                coverage,
                withNovelty,
                withProbabilities,
                withUnit,
                withContributions,
                threshold,
                thresholdClass,
                workers,
                listener);
    }
}
