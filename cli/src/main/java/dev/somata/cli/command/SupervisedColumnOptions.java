package dev.somata.cli.command;

import dev.somata.Classifier;
import dev.somata.Model;
import dev.somata.PredictionOptions;
import dev.somata.Regressor;
import dev.somata.SupervisedModel;
import dev.somata.check.Require;
import dev.somata.cli.frame.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code predict} writes for a regressor or a classifier. */
final class SupervisedColumnOptions {
    @Option(
            names = "--interval",
            paramLabel = "SHARE",
            description =
                    "For a regressor: add lower_ and upper_ bounds that hold this share of the truths, such as 0.9.")
    private @Nullable Double interval;

    @Option(names = "--probabilities", description = "For a classifier: add a probability_ column for each class.")
    private boolean probabilities;

    @Option(names = "--novelty", description = "Add novelty, which is above 1 for a row unlike any in training.")
    private boolean novelty;

    @Option(names = "--unit", description = "Add the row's unit, unit_row, unit_column and distance.")
    private boolean unit;

    /** Refuses, before the table is read, an option that this kind of model cannot serve. */
    void check(Model model) {
        Require.that(
                interval == null || model instanceof Regressor,
                "--interval needs a regressor"
                        + (model instanceof Classifier ? "; a classifier has --probabilities" : ""));
        Require.that(
                !probabilities || model instanceof Classifier,
                "--probabilities needs a classifier"
                        + (model instanceof Regressor ? "; a regressor has --interval" : ""));
        Require.that(
                !novelty || model instanceof SupervisedModel,
                "--novelty needs a regressor or a classifier; a map has an anomaly score");
    }

    PredictionOptions options(Job job) {
        PredictionOptions options =
                new PredictionOptions(0, novelty, probabilities, unit, job.workers(), job.progress());
        return interval == null ? options : options.interval(interval);
    }
}
