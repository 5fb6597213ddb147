package dev.somata.cli.command;

import dev.somata.Som;
import dev.somata.check.DataException;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import dev.somata.io.Overwritten;
import dev.somata.io.Verbatim;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        header = "Fill a table's gaps from a map.",
        description =
                "Each gap in one of the map's inputs takes the value of the prototype that is nearest in the rest of the row. The other columns are copied as they were written.",
        footer = {"  somata map cars.csv -o cars.som", "  somata impute cars.som cars.csv -o filled.csv"})
public final class ImputeCommand extends Job {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file made by map.")
    private Path file;

    @Parameters(index = "1", paramLabel = "DATA", description = ReadingOptions.DATA)
    private Path data;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The CSV file to write (default: standard output).")
    private @Nullable Path output;

    @Mixin
    private ReadingOptions reading;

    @Override
    protected Result run() {
        checkTableOutput(output, file, data);
        if (!(load(file) instanceof Som som)) {
            throw new DataException(file + " is not an unsupervised map; make one of this table with somata map");
        }
        Verbatim cells = Verbatim.ofAllColumns();
        Table table = reading.read(
                this,
                data,
                reader -> ReadingOptions.only(reader, som.inputs().columns()).copying(cells));

        som.inputs().unseenLevels(table).forEach(progress()::notice);
        stage("impute");
        return write(Overwritten.of(cells, som.impute(table, workers())), table.select(List.of()), output);
    }
}
