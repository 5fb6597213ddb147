package dev.somata.cli.command;

import dev.somata.Som;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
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
        Som som = (Som) load(file);
        if (data == null) {
            return MapSummary.of(som);
        }
        Table table = reading.read(
                this, data, reader -> ReadingOptions.typed(reader, som.inputs().columns()));
        stage("assess");
        return MapSummary.of(som.assess(table, workers()));
    }
}
