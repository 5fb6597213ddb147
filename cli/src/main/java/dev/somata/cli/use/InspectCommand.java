package dev.somata.cli.use;

import dev.somata.Model;
import dev.somata.SequenceModel;
import dev.somata.Som;
import dev.somata.SupervisedModel;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.UsualFiles;
import dev.somata.cli.summary.MapSummary;
import dev.somata.cli.summary.QualitySummary;
import dev.somata.cli.summary.SequenceSummary;
import dev.somata.cli.summary.SupervisedSummary;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.model.Fit;
import dev.somata.map.Rows;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;

public final class InspectCommand extends Job {
    private final Path file = UsualFiles.model(arguments);

    private final List<Path> data =
            arguments.operand("DATA", "A table to measure the model's map on.").paths();

    private final boolean trials = arguments
            .option("--trials", "Also list the candidates that tuning tried, with their losses.")
            .flag();

    private final ReadingOptions reading = new ReadingOptions(arguments);

    public InspectCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Show a model's settings, quality and health.")
                .description("Without DATA, the figures are those from training.")
                .examples("somata inspect houses.som", "somata inspect iris.som flowers.csv --json");
    }

    @Override
    protected Result run() {
        Model model = load(file);
        Table table = data.isEmpty()
                ? null
                : reading.read(
                        this,
                        data,
                        reader -> ReadingOptions.only(reader, model.inputs().columns()));
        stage("inspect");
        if (model instanceof SequenceModel staged) {
            return SequenceSummary.of(staged, table, workers());
        }
        if (model instanceof Som som) {
            return MapSummary.of(table == null ? som : som.assess(table, workers()));
        }
        SupervisedModel supervised = (SupervisedModel) model;
        Result summary = SupervisedSummary.of(supervised);
        if (trials) {
            SupervisedSummary.addTrials(summary, Fit.of(supervised).trials());
        }
        if (table != null) {
            Rows rows = Fit.of(supervised).positions(table, workers());
            Quality quality = Quality.of(supervised.codebook(), rows, workers());
            QualitySummary.add(
                    summary,
                    quality,
                    QualitySummary.forPrediction(Health.onNewRows(supervised.codebook(), rows, workers())));
        }
        return summary;
    }
}
