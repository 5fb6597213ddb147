package dev.somata.cli.use;

import dev.somata.Classifier;
import dev.somata.Forecaster;
import dev.somata.Model;
import dev.somata.PredictionOptions;
import dev.somata.Regressor;
import dev.somata.SequenceModel;
import dev.somata.Som;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.UsualFiles;
import dev.somata.cli.summary.MapSummary;
import dev.somata.cli.summary.Scores;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.syntax.Section;
import dev.somata.cli.terminal.Page;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.check.LevelIndex;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.predictor.Confusion;
import dev.somata.predictor.Errors;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class EvaluateCommand extends Job {
    private final Path file = UsualFiles.model(arguments);
    private final List<Path> data = UsualFiles.data(arguments);

    private final @Nullable Integer warmUp = arguments
            .option(
                    "--warm-up N",
                    "For a forecaster: the first rows of each sequence, which are not scored (default: as many as it remembers).")
            .under(Section.SEQUENCES)
            .integer();

    private final ThresholdOption threshold = new ThresholdOption(arguments);
    private final SequenceUseOptions sequence = new SequenceUseOptions(arguments);
    private final ReadingOptions reading = new ReadingOptions(arguments);

    public EvaluateCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Measure a model's errors on labelled rows.")
                .description(
                        "DATA needs the model's inputs and targets; rows that lack a target are passed over. nRMSE is the RMSE over"
                                + " the target's standard deviation in DATA. For an unsupervised map, this gives its quality on DATA.")
                .examples("somata evaluate houses.som test.csv", "somata evaluate houses.som test.csv --json");
    }

    @Override
    protected Result run() {
        Model model = sequence.applyTo(load(file));
        Table table = reading.read(this, data, reader -> ReadingOptions.only(reader, ReadingOptions.labelled(model)));
        noticeUnknownClasses(model, table);
        stage("evaluate");
        PredictionOptions options = threshold.applyTo(
                PredictionOptions.defaults().threads(threads()).progress(progress()));
        threshold.check(SequenceUseOptions.behind(model));
        Require.that(warmUp == null || model instanceof Forecaster, "--warm-up needs a forecaster");
        if (model instanceof SequenceModel staged) {
            return sequence.evaluate(staged, table, warmUp, options);
        }
        Page page = new Page();
        if (model instanceof Regressor regressor) {
            Errors errors = regressor.evaluate(table, options);
            Scores.add(page.line(heading(errors.rows(), table)), errors, null);
            return new Result(Node.of(errors), page);
        }
        if (model instanceof Classifier classifier) {
            Confusion confusion = classifier.evaluate(table, options);
            Scores.add(page.line(heading(confusion.rows(), table)), confusion);
            return new Result(Node.of(confusion).put("baseline", Node.of(confusion.baseline())), page);
        }
        return MapSummary.of(((Som) model).assess(table, workers()));
    }

    private void noticeUnknownClasses(Model model, Table table) {
        if (SequenceUseOptions.behind(model) instanceof Classifier classifier) {
            String target = classifier.targets().names().get(0);
            if (table.find(target) >= 0) {
                new LevelIndex(classifier.classes())
                        .mismatch(table.column(target).levels())
                        .ifPresent(words -> progress().notice("column \"" + target + "\": " + words));
            }
        }
    }

    private static String heading(long labelled, Table table) {
        return "On " + Page.count(labelled, "row") + " of " + table.name()
                + (labelled < table.rows() ? ", leaving out " + (table.rows() - labelled) + " without a target" : "");
    }
}
