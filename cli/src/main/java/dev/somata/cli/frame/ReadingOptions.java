package dev.somata.cli.frame;

import dev.somata.check.Names;
import dev.somata.check.Require;
import dev.somata.io.RowReader;
import dev.somata.io.TableReader;
import dev.somata.io.Tables;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that settle what a table's file leaves open. */
public final class ReadingOptions {
    /** What the help says of a command's table. */
    public static final String DATA = "A table, a folder of tables, or - for standard input.";

    /** What errors call standard input. */
    private static final String STANDARD_INPUT = "standard input";

    private static final Map<String, Character> MARKS =
            Map.of("comma", ',', "semicolon", ';', "tab", '\t', "\\t", '\t', "space", ' ', "point", '.');

    /** A bare {@code --header} means yes, so the next word belongs to it only if it is an answer. */
    static final class HeaderSyntax implements IParameterConsumer {
        private static final Map<String, Boolean> ANSWERS =
                Map.of("yes", true, "true", true, "no", false, "false", false);

        @Override
        @SuppressWarnings("JdkObsolete") // The stack is picocli's choice.
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            boolean answered = !words.isEmpty() && ANSWERS.containsKey(Names.key(words.peek()));
            option.setValue(ANSWERS.get(answered ? Names.key(words.pop()) : "yes"));
        }
    }

    @Option(
            names = "--separator",
            order = Help.READING,
            paramLabel = "CHAR",
            description = "What lies between cells: a character, tab or space.")
    private @Nullable String separator;

    @Option(
            names = "--decimal",
            order = Help.READING,
            paramLabel = "CHAR",
            description = "The decimal mark: point or comma.")
    private @Nullable String decimal;

    @Option(
            names = "--missing",
            order = Help.READING,
            paramLabel = "TEXTS",
            split = ",",
            hideParamSyntax = true,
            description = "More spellings of a missing value, such as -200.")
    private List<String> missing = new ArrayList<>();

    @Option(
            names = "--header",
            order = Help.READING,
            arity = "1",
            paramLabel = "[yes|no]",
            parameterConsumer = HeaderSyntax.class,
            description = "Whether the first row names the columns.")
    private @Nullable Boolean header;

    @Option(
            names = "--categorical",
            order = Help.READING,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "Columns to read as labels, though they look like numbers.")
    private List<String> categorical = new ArrayList<>();

    @Option(
            names = "--skip-bad-rows",
            order = Help.READING,
            description = "Leave out a broken row with a notice, and go on.")
    private boolean skipBadRows;

    /** Reads a file, a folder or {@code -}. */
    public Table read(Job job, Path data) {
        return read(job, data, UnaryOperator.identity());
    }

    /** As {@link #read(Job, Path)}, with the command's own settings added to the user's. */
    public Table read(Job job, Path data, UnaryOperator<TableReader> settings) {
        job.stage("read");
        TableReader reader = settings.apply(reader(job));
        return Destinations.isStandard(data) ? reader.read(job.streams().in(), STANDARD_INPUT) : reader.read(data);
    }

    /** Opens a file or {@code -} to be read row by row. */
    public RowReader rows(Job job, Path data, UnaryOperator<TableReader> settings) {
        TableReader reader = settings.apply(reader(job));
        return Destinations.isStandard(data) ? reader.rows(job.streams().in(), STANDARD_INPUT) : reader.rows(data);
    }

    /** Has these columns read as the kinds that they are here, whatever the file's cells look like. */
    public static TableReader typed(TableReader reader, List<Column> columns) {
        return reader.text(columns.stream()
                        .filter(Column::isText)
                        .map(Column::name)
                        .toList())
                .numeric(columns.stream()
                        .filter(column -> !column.isText())
                        .map(Column::name)
                        .toList());
    }

    /** As {@link #typed}, and leaves all other columns unread. */
    public static TableReader only(TableReader reader, List<Column> columns) {
        return typed(reader, columns).only(columns.stream().map(Column::name).toList());
    }

    private TableReader reader(Job job) {
        TableReader reader = Tables.reader()
                .threads(job.threads())
                .progress(job.progress())
                .missing(missing)
                .categorical(categorical)
                .skipBadRows(skipBadRows);
        reader = separator == null ? reader : reader.separator(mark("--separator", separator));
        reader = decimal == null ? reader : reader.decimal(mark("--decimal", decimal));
        return header == null ? reader : reader.header(header);
    }

    private static char mark(String option, String value) {
        Character named = MARKS.get(Names.key(value));
        Require.that(
                named != null || value.length() == 1,
                option + " needs one character, or its name (comma, point, semicolon, space, tab), not \"" + value
                        + "\"");
        return named != null ? named : value.charAt(0);
    }
}
