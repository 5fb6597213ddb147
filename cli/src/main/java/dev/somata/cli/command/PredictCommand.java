package dev.somata.cli.command;

import dev.somata.Model;
import dev.somata.Som;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        header = "Write a model's predictions as CSV.",
        description =
                "There is one row for each row of DATA, in order. Columns are found by name, and the others are not read."
                        + " A regressor or classifier writes predicted_<target>; a map writes unit, unit_row, unit_column and distance.",
        footer = {
            "  somata predict houses.som new.csv --keep id --interval 0.9 -o prices.csv",
            "  cat flowers.csv | somata predict iris.som -"
        })
public final class PredictCommand extends Job {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file.")
    private Path file;

    @Parameters(index = "1", paramLabel = "DATA", description = ReadingOptions.DATA)
    private Path data;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The CSV file to write (default: standard output).")
    private @Nullable Path output;

    @Option(
            names = "--keep",
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "Columns of DATA to copy, as written, before the predictions.")
    private List<String> keep = new ArrayList<>();

    @Mixin
    private MapColumnOptions mapColumns;

    @Mixin
    private ReadingOptions reading;

    @Override
    protected Result run() {
        checkTableOutput(output, file, data);
        Model model = load(file);
        Table table = reading.read(
                this,
                data,
                reader -> ReadingOptions.typed(reader, model.inputs().columns())
                        .only(Stream.concat(model.inputs().names().stream(), keep.stream())
                                .toList()));
        model.inputs().unseenLevels(table).forEach(progress()::notice);
        stage("predict");
        Table predictions = model instanceof Som som ? mapColumns.predict(som, table, this) : model.predict(table);
        return write(table.select(keep).beside(predictions), output);
    }
}
