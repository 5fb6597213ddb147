package dev.somata.cli.use;

import dev.somata.Som;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.UsualFiles;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.map.FittedMap;
import dev.somata.io.Verbatim;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class ImputeCommand extends Job {
    private final Path file = UsualFiles.map(arguments);

    private final List<Path> data = UsualFiles.data(arguments);
    private final @Nullable Path output = UsualFiles.tableOutput(arguments);

    private final ReadingOptions reading = new ReadingOptions(arguments);

    public ImputeCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Fill a table's missing values from a map.")
                .description(
                        "Each missing value in one of the map's inputs takes the value of the prototype that is nearest in the rest of the row. The other columns are copied as they were written.")
                .examples("somata map cars.csv -o cars.som", "somata impute cars.som cars.csv -o filled.csv");
    }

    @Override
    protected Result run() {
        checkTableOutput(output, file, data);
        Som som = loadMap(file);
        Verbatim cells = Verbatim.ofUnreadColumns();
        Table table = reading.read(
                this,
                data,
                reader -> ReadingOptions.only(reader, som.inputs().columns()).copying(cells));

        Table inputs =
                FittedMap.of(som).inputs().completed(table).select(som.inputs().names());
        som.inputs().unseenLevels(inputs).forEach(progress()::notice);
        stage("impute");
        return write(cells, som.impute(inputs, workers()), output);
    }
}
