package dev.somata.cli.command;

import dev.somata.Som;
import dev.somata.cli.frame.Destinations;
import dev.somata.cli.frame.Help;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import dev.somata.cli.frame.Settings;
import dev.somata.io.CodebookReader;
import dev.somata.io.Codebooks;
import dev.somata.lattice.Lattice;
import dev.somata.map.Match;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        header = "Make a map from another tool's codebook.",
        description =
                "The prototypes are used as they stand, unscaled. With DATA, the map also gets hits, labels and quality, and the columns' names if the codebook has none.",
        footer = {
            "  somata import animals.cod -o animals.som",
            "  somata import colours.wts colours.lrn --wrap torus -o colours.som"
        })
public final class ImportCommand extends Job {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "A .cod (SOM_PAK) or .wts (ESOM) file, or a table with a row for each unit.")
    private Path file;

    @Parameters(index = "1", arity = "0..1", paramLabel = "DATA", description = ReadingOptions.DATA)
    private @Nullable Path data;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    private Path output;

    @Option(
            names = "--inputs",
            order = Help.COLUMNS,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "A name for each of the prototypes' values.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--grid",
            order = Help.MAP,
            paramLabel = "ROWSxCOLUMNS",
            converter = MapOptions.GridSyntax.class,
            description = "The map's size, for a table without unit_row and unit_column.")
    private MapOptions.@Nullable Grid grid;

    @Option(
            names = "--lattice",
            order = Help.MAP,
            paramLabel = "KIND",
            description = "rect or hex. Only a .cod file says.")
    private Lattice.@Nullable Kind lattice;

    @Option(names = "--wrap", order = Help.MAP, paramLabel = "HOW", description = "none (default), cylinder or torus.")
    private Lattice.Wrap wrap = Lattice.Wrap.NONE;

    @Option(
            names = "--match",
            order = Help.MAP,
            paramLabel = "HOW",
            description = "euclidean (default), manhattan, cosine or dot.")
    private Match match = Match.EUCLIDEAN;

    @Mixin
    private ReadingOptions reading;

    @Override
    protected Result run() {
        Destinations.check(output, file, data == null ? file : data);
        CodebookReader reader = new Settings<>(
                        Codebooks.reader().wrap(wrap).match(match).names(names).progress(progress()))
                .given(grid, (settings, size) -> settings.grid(size.rows(), size.columns()))
                .given(lattice, CodebookReader::kind)
                .given(data, (settings, rows) -> settings.data(reading.read(this, rows)))
                .get();
        Som som = reader.read(file, codebook -> reading.read(this, codebook));
        save(som, output);
        Result summary = MapSummary.of(som);
        summary.page().gap().line("Saved " + output);
        return summary;
    }
}
