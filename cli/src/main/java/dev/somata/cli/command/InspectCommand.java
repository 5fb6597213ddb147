package dev.somata.cli.command;

import dev.somata.Model;
import dev.somata.SequenceModel;
import dev.somata.Som;
import dev.somata.SupervisedModel;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import dev.somata.map.Rows;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.table.Table;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        header = "Show a model's settings, quality and health.",
        description = "Without DATA, the figures are those from training.",
        footer = {"  somata inspect houses.som", "  somata inspect iris.som flowers.csv --json"})
public final class InspectCommand extends Job {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path file;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "DATA",
            description = "A table to measure the model's map on.")
    private @Nullable Path data;

    @Mixin
    private ReadingOptions reading;

    @Override
    protected Result run() {
        Model model = load(file);
        Table table = data == null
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
        if (table != null) {
            Rows rows = supervised.parts().positions(table, workers());
            Quality quality = Quality.of(supervised.codebook(), rows, workers());
            QualitySummary.add(
                    summary,
                    quality,
                    QualitySummary.forPrediction(Health.onNewRows(supervised.codebook(), rows, workers())));
        }
        return summary;
    }
}
