package dev.somata.cli.use;

import dev.somata.Forecaster;
import dev.somata.Model;
import dev.somata.PredictionOptions;
import dev.somata.SequenceClassifier;
import dev.somata.SequenceMap;
import dev.somata.SequenceModel;
import dev.somata.cli.summary.Scores;
import dev.somata.cli.summary.SequenceSummary;
import dev.somata.cli.summary.SkillSummary;
import dev.somata.cli.syntax.ArgumentGroup;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.syntax.Section;
import dev.somata.cli.terminal.Page;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.internal.sequence.Stage;
import dev.somata.predictor.Confusion;
import dev.somata.sequence.Skill;
import dev.somata.table.Table;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What {@code predict} and {@code evaluate} do with a model of sequences. */
final class SequenceUseOptions extends ArgumentGroup {
    private final boolean sequence = arguments
            .option("--sequence", "Insist that the model takes rows as time steps.")
            .flag();

    private final @Nullable String group = arguments
            .option("--group COL", "The column that names DATA's sequences (default: as in training).")
            .text();

    private final @Nullable Integer horizon = arguments
            .option("--horizon N", "For a forecaster: go N steps ahead of each row.")
            .integer();

    private final @Nullable Integer steps = arguments
            .option(
                    "--steps N",
                    "For a forecaster: the next N steps. predict goes on from each sequence's last target, and evaluate gives the error at each step.")
            .integer();

    SequenceUseOptions(Arguments arguments) {
        super(arguments.under(Section.SEQUENCES));
    }

    /** The model as these options want it. */
    Model applyTo(Model model) {
        Require.that(
                model instanceof SequenceModel || (!sequence && group == null),
                "--sequence and --group need a model that was trained with --sequence");
        Require.that(
                model instanceof Forecaster || (horizon == null && steps == null),
                "--horizon and --steps need a forecaster, which fit --sequence makes");
        Require.that(horizon == null || steps == null, "give either --horizon or --steps");
        return group != null && model instanceof SequenceModel ofSequences ? ofSequences.groupedBy(group) : model;
    }

    /** The ordinary model behind a stage, or else the model itself. */
    static Model behind(Model model) {
        return model instanceof SequenceModel ofSequences ? ofSequences.behind() : model;
    }

    private boolean rolls(Forecaster forecaster) {
        return steps != null || (horizon != null && horizon != forecaster.horizon());
    }

    Table predict(
            SequenceModel model, Table table, PredictionOptions options, boolean keeps, UnaryOperator<Table> place) {
        if (model instanceof SequenceMap map) {
            return map.traced(table, place.apply(map.rows(table, options.progress())));
        }
        if (!(model instanceof Forecaster forecaster)) {
            return ((SequenceClassifier) model).predict(table, options);
        }
        if (!rolls(forecaster)) {
            return forecaster.predict(table, options);
        }
        Require.that(
                !options.withNovelty() && !options.withProbabilities() && !options.withUnit(),
                "a multi-step forecast has no probabilities, novelty or units; for those, fit with the --horizon that you need");
        if (steps == null) {
            return forecaster.predict(table, Objects.requireNonNull(horizon), options);
        }
        Require.that(!keeps, "--steps writes new rows, so there is nothing to --keep");
        return forecaster.roll(table, steps, options);
    }

    Result evaluate(SequenceModel model, Table table, @Nullable Integer warmUp, PredictionOptions options) {
        Require.that(warmUp == null || warmUp >= 0, "--warm-up cannot be negative");
        if (model instanceof SequenceClassifier classifier) {
            Confusion confusion = classifier.evaluate(table, options);
            Page page = new Page().line("On " + Page.count(confusion.rows(), "sequence") + " of " + table.name());
            Scores.add(page, confusion);
            return new Result(Node.of(confusion), page);
        }
        if (!(model instanceof Forecaster forecaster)) {
            return SequenceSummary.of(model, table, options.workers());
        }
        OptionalInt skipped = warmUp == null ? OptionalInt.empty() : OptionalInt.of(warmUp);
        if (rolls(forecaster)) {
            int farthest = steps != null ? steps : Objects.requireNonNull(horizon);
            return SkillSummary.byHorizon(forecaster.evaluateRolled(table, farthest, skipped, options), table);
        }
        Skill skill = forecaster.evaluate(table, skipped, options);
        int first = skipped.orElse(Stage.of(forecaster).reach());
        Page page = new Page()
                .paragraph("On " + Page.count(skill.model().rows(), "row") + " of " + table.name() + ", "
                        + Page.count(forecaster.horizon(), "step") + " ahead"
                        + (first == 0
                                ? ""
                                : ", after a warm-up of up to " + Page.count(first, "row") + " in each sequence"));
        SkillSummary.add(page, skill, forecaster.summary().season());
        return new Result(Node.of(skill).put("horizon", forecaster.horizon()).put("warm_up", first), page);
    }
}
