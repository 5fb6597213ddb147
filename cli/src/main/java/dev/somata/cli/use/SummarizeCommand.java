package dev.somata.cli.use;

import dev.somata.Som;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.UsualFiles;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.check.Require;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.GroupSummary;
import dev.somata.io.TableReader;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class SummarizeCommand extends Job {
    private enum By {
        UNIT,
        CLUSTER
    }

    private final Path file = UsualFiles.map(arguments);
    private final List<Path> data = UsualFiles.data(arguments);
    private final @Nullable Path output = UsualFiles.tableOutput(arguments);
    private final @Nullable By by = arguments
            .option("--by WHAT", "unit or cluster (default: cluster if a number of them was given).")
            .choice(By.class);
    private final List<String> per = arguments
            .option("--per COLS", "Summarize each value of these apart, such as file or month.")
            .list();
    private final @Nullable Integer clusters = arguments
            .option("--clusters N", "The number of clusters (default: the map's).")
            .integer();
    private final List<String> columns = arguments
            .option("--columns COLS", "The columns to average (default: every numeric one), or none.")
            .list();
    private final boolean transitions = arguments
            .option("--transitions", "Count how often each follows each other, for rows in order.")
            .flag();
    private final ReadingOptions reading = new ReadingOptions(arguments);

    public SummarizeCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Count and average a table's rows by unit or cluster.")
                .description(
                        "There is a row for each unit or cluster, and for each value of --per: its rows, their share, and each column's mean and median.")
                .examples(
                        "somata summarize cells.som samples --by cluster --per file -o abundances.csv",
                        "somata summarize types.som pressure.nc --transitions");
    }

    @Override
    protected Result run() {
        checkTableOutput(output, file, data);
        Require.that(!transitions || columns.isEmpty(), "--transitions takes no --columns");
        Som saved = loadMap(file);
        Som som = clusters == null ? saved : saved.withClusters(clusters);
        List<String> averaged = transitions || columns.equals(List.of("none")) ? List.of() : columns;
        boolean all = !transitions && columns.isEmpty();
        Table table = reading.read(this, data, reader -> {
            List<Column> known = new ArrayList<>(som.inputs().columns());
            per.stream().filter("file"::equalsIgnoreCase).forEach(name -> known.add(Column.text(name, List.of())));
            TableReader typed = ReadingOptions.typed(reader, known);
            return all
                    ? typed
                    : typed.only(Stream.of(som.inputs().names(), per, averaged)
                            .flatMap(List::stream)
                            .toList());
        });
        som.inputs().unseenLevels(FittedMap.of(som).inputs().completed(table)).forEach(progress()::notice);
        stage("summarize");
        GroupSummary summary = GroupSummary.of(
                Blocks.withGaps(table, som.inputs().columns()),
                som.predict(table, Set.of(), workers()).select(List.of("unit")),
                som.lattice().units(),
                per);
        if (by == null ? som.clusterCount().isPresent() : by == By.CLUSTER) {
            summary = summary.byCluster(som.clusters());
        }
        return write(
                transitions
                        ? summary.transitions()
                        : all ? summary.moments(workers()) : summary.moments(averaged, workers()),
                output);
    }
}
