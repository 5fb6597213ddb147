package dev.somata.cli.picture;

import dev.somata.Model;
import dev.somata.SequenceModel;
import dev.somata.cli.frame.FileKind;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.UsualFiles;
import dev.somata.cli.syntax.ArgumentGroup;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.syntax.Section;
import dev.somata.internal.check.Require;
import dev.somata.report.Report;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code report} and {@code plot} draw: a model, and perhaps a table. */
final class Subject extends ArgumentGroup {
    private final Path file = UsualFiles.model(arguments);

    private final List<Path> data = arguments
            .operand(
                    "DATA",
                    "A table to place on the map. Its other columns are drawn too, and its targets beside their predictions.")
            .paths();

    private final boolean noRows = arguments
            .option(
                    "--no-rows",
                    "Show no single row of the data: no examples or dots, and no mean of fewer than 5 rows.")
            .flag();

    private final @Nullable String group = arguments
            .option("--group COL", "The column that names DATA's sequences (default: as in training).")
            .under(Section.SEQUENCES)
            .text();

    private final List<String> ignored = arguments
            .option("--ignore COLS", "Columns to leave out altogether: DATA's, and a map's own labels.")
            .list();

    private final ReadingOptions reading = new ReadingOptions(arguments);

    Subject(Arguments arguments) {
        super(arguments);
    }

    boolean showsRows() {
        return !data.isEmpty() && !noRows;
    }

    /** Reads the files, once it is clear that {@code output} can be written. */
    Report open(Job job, Path output) {
        job.checkOutput(
                FileKind.BY_ENDING,
                output,
                Stream.concat(Stream.of(file), data.stream()).toArray(Path[]::new));
        Model model = job.load(file);
        if (group != null) {
            Require.that(model instanceof SequenceModel, "--group needs a model that was trained with --sequence");
            model = ((SequenceModel) model).groupedBy(group);
        }
        Report report =
                data.isEmpty() ? Report.of(model) : Report.of(model, read(job, data, ReadingOptions.labelled(model)));
        job.stage("draw");
        return (noRows ? report.withoutRows() : report)
                .ignore(ignored.toArray(String[]::new))
                .threads(job.threads())
                .progress(job.progress());
    }

    private Table read(Job job, List<Path> source, List<Column> known) {
        return reading.read(
                job, source, reader -> ReadingOptions.typed(reader, known).ignore(ignored));
    }
}
