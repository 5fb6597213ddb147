package dev.somata.cli.command;

import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.cli.frame.Destinations;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import dev.somata.cli.frame.Settings;
import dev.somata.table.Table;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        header = "Train an unsupervised map of a table.",
        description =
                "The numeric columns are mapped, and text columns label the units. Whatever is left open is chosen from the data.",
        footer = {
            "  somata map iris.csv -o iris.som",
            "  somata map cells.csv --grid 20x15 --lattice hex --ignore time -o cells.som"
        })
public final class MapCommand extends Job {
    @Parameters(paramLabel = "DATA", description = ReadingOptions.DATA)
    private Path data;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    private Path output;

    @Mixin
    private InputOptions columns;

    @Mixin
    private MapOptions map;

    @Mixin
    private ReadingOptions reading;

    @Override
    protected Result run() {
        SomTrainer trainer = trainer();
        Destinations.check(output, data);
        Table table = reading.read(this, data, reader -> reader.ignore(columns.ignored));
        stage("encode");
        Som som = trainer.fit(table);
        save(som, output);
        Result summary = MapSummary.of(som);
        summary.page().gap().line("Saved " + output);
        return summary;
    }

    private SomTrainer trainer() {
        SomTrainer trainer = Som.trainer()
                .training(map.training())
                .inputs(columns.inputs)
                .ignore(columns.ignored)
                .seed(seed())
                .threads(threads())
                .progress(progress());
        return new Settings<>(trainer)
                .given(columns.weight, SomTrainer::weight)
                .given(columns.scaling, SomTrainer::scaling)
                .given(columns.transform, SomTrainer::transform)
                .get();
    }
}
