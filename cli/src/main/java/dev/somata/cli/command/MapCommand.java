package dev.somata.cli.command;

import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.check.Names;
import dev.somata.check.Require;
import dev.somata.cli.frame.Destinations;
import dev.somata.cli.frame.Help;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import dev.somata.cli.frame.Settings;
import dev.somata.io.Codebooks;
import dev.somata.table.Sample;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--label",
            order = Help.COLUMNS,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "Columns that label the units and are not mapped (default: the text columns).")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--column-weight",
            order = Help.COLUMNS,
            paramLabel = "COL=W",
            split = ",",
            hideParamSyntax = true,
            description = "Makes columns count W times in the distance, such as age=2,income=0.5.")
    private Map<String, Double> columnWeights = new LinkedHashMap<>();

    @Option(
            names = "--codebook",
            order = Help.MAP,
            paramLabel = "FILE",
            description = "The first prototypes: a .som, .cod or .wts file, or a table with a row for each unit.")
    private @Nullable Path codebook;

    @Option(
            names = "--clusters",
            order = Help.MAP,
            paramLabel = "N",
            description = "Group the units into this many clusters.")
    private @Nullable Integer clusters;

    @Mixin
    private InputOptions columns;

    @Mixin
    private MapOptions map;

    @Mixin
    private SequenceMapOptions sequence;

    @Mixin
    private ReadingOptions reading;

    @Override
    protected Result run() {
        if (sequence.given()) {
            Require.that(
                    codebook == null && clusters == null && columnWeights.isEmpty(),
                    "--sequence takes no --codebook, --column-weight or --clusters; predict gives clusters");
            return sequence.run(this, data, output, labels, columns, map, reading);
        }
        SomTrainer trainer = trainer();
        Destinations.check(output, data);
        if (codebook != null) {
            Require.that(!map.hasStart(), "--codebook and --init both give the first prototypes; use one");
            if (!isModel(codebook)) {
                Destinations.check(output, codebook);
            }
        }
        Table table = reading.read(
                this, data, reader -> reader.ignore(columns.unread(labels)).text(labels));
        stage("encode");
        Som som = (codebook == null ? trainer : trainer.start(startingMap(codebook, table))).fit(table);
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
        for (Map.Entry<String, Double> column : columnWeights.entrySet()) {
            trainer = trainer.columnWeight(column.getKey(), column.getValue());
        }
        return new Settings<>(labels.isEmpty() ? trainer : trainer.labels(labels))
                .given(clusters, SomTrainer::clusters)
                .given(columns.weight, SomTrainer::weight)
                .given(columns.scaling, SomTrainer::scaling)
                .given(columns.transform, SomTrainer::transform)
                .get();
    }

    private static boolean isModel(Path file) {
        return Names.key(file.toString()).endsWith(".som");
    }

    /** A codebook that names no columns takes the names of those that would be mapped. */
    private Som startingMap(Path file, Table table) {
        if (isModel(file)) {
            return Som.load(file);
        }
        Set<String> others = Stream.of(
                        columns.ignored,
                        labels,
                        Stream.ofNullable(columns.weight).toList())
                .flatMap(List::stream)
                .map(Names::key)
                .collect(Collectors.toSet());
        List<String> mapped = columns.inputs.isEmpty()
                ? table.names().stream()
                        .filter(name -> !others.contains(Names.key(name)))
                        .toList()
                : columns.inputs;
        return map.sized(Codebooks.reader())
                .data(Sample.of(table.select(mapped), 1000, 0))
                .progress(progress())
                .read(file, path -> reading.read(this, path));
    }
}
