package dev.somata.cli.use;

import dev.somata.Regressor;
import dev.somata.check.DataException;
import dev.somata.check.Names;
import dev.somata.check.Require;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Argument;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.terminal.Page;
import dev.somata.cli.terminal.Result;
import dev.somata.encoder.Schema;
import dev.somata.inverse.Solution;
import dev.somata.inverse.Solver;
import dev.somata.io.Verbatim;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.ComputedTable;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class SolveCommand extends Job {
    private final Path file = arguments.operand("MODEL", "A regressor's file.").requiredPath();

    private final Path data = arguments.operand("GOALS", ReadingOptions.DATA).requiredPath();

    private final @Nullable Path output = arguments
            .option("-o, --output FILE", "The CSV file to write (default: standard output).")
            .path();

    private final List<String> targets = arguments
            .option("--target COLS", "The targets that GOALS has (default: all). The others are free.")
            .list();

    private final List<String> fixed = arguments
            .option("--fix COL[=VALUE],...", "Inputs to hold at a value, or without one, at their cell in GOALS.")
            .list();

    private final List<String> starts = arguments
            .option("--start COL[=VALUE],...", "Where inputs start, given likewise (default: at the best unit).")
            .list();

    private final List<String> bounds = arguments
            .option("--bounds COL=LOW:HIGH,...", "Bounds in place of an input's range in training.")
            .list();

    private final List<Double> tolerances = arguments
            .option(
                    "--tolerance MISSES",
                    "How far each target may miss a goal that is reached (default: the model's error).")
            .list(Argument::toNumber);

    private final List<String> keep = arguments
            .option("--keep COLS", "Columns of GOALS to copy, as written, before the result.")
            .list();

    private final ReadingOptions reading = new ReadingOptions(arguments);

    public SolveCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Find the inputs that give wanted outputs.")
                .description(
                        "GOALS has a column for each of the model's targets; an empty cell leaves that target free. Each row"
                                + " of the result has the inputs, what the model predicts for them, the residual distance from the"
                                + " goal, and whether it was reached. Inputs stay within their ranges in training.")
                .examples(
                        "somata solve arm.som goals.csv -o poses.csv",
                        "somata solve arm.som goals.csv --fix q7=0 --start q1,q2,q3 --bounds q4=10:90 --tolerance 0.002");
    }

    /** An input that an option names, with what followed its {@code =}, if anything did. */
    private record Given(int index, Column column, @Nullable String value) {
        static Given of(String word, Schema inputs) {
            Table names = new Table("the model's input", inputs.columns(), 0, block -> new double[0][]);
            int equals = names.find(word) >= 0 ? -1 : word.lastIndexOf('=');
            int index = names.indexOf(equals < 0 ? word : word.substring(0, equals));
            return new Given(index, inputs.columns().get(index), equals < 0 ? null : word.substring(equals + 1));
        }

        double cell(String text) {
            if (column.isText()) {
                Require.that(
                        column.levels().contains(text),
                        "column \"" + column.name() + "\" has no level \"" + text + "\"; "
                                + Names.hint(text, column.levels()));
                return column.levels().indexOf(text);
            }
            try {
                double number = Double.parseDouble(text);
                Require.that(Double.isFinite(number), column.name() + " needs a finite number, not " + text);
                return number;
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(column.name() + " needs a number, not \"" + text + "\"", e);
            }
        }

        /** The value for each goal. */
        double[] cells(Table goals, int block) {
            if (value == null) {
                return new Schema(List.of(column)).bind(goals).block(block)[0];
            }
            double[] cells = new double[goals.rowsIn(block)];
            Arrays.fill(cells, cell(value));
            return cells;
        }
    }

    @Override
    protected Result run() {
        checkTableOutput(output, file, data);
        if (!(load(file) instanceof Regressor model)) {
            throw new DataException(file + " is not a regressor, and only a regressor can be solved");
        }
        Solver solver = solver(model);
        List<Given> held =
                fixed.stream().map(word -> Given.of(word, model.inputs())).toList();
        List<Given> first =
                starts.stream().map(word -> Given.of(word, model.inputs())).toList();
        Table known = new Table("the model's output", model.targets().columns(), 0, block -> new double[0][]);
        List<Column> wanted =
                targets.isEmpty() ? known.columns() : known.select(targets).columns();
        List<Column> read = Stream.concat(
                        wanted.stream(),
                        Stream.concat(held.stream(), first.stream())
                                .filter(given -> given.value == null)
                                .map(Given::column))
                .distinct()
                .toList();
        Verbatim kept = new Verbatim(keep);
        Table table = reading.read(
                this, data, reader -> ReadingOptions.only(reader, read).copying(kept));
        List<Column> columns = columns(model);
        for (String name : kept.names()) {
            Require.that(
                    columns.stream().noneMatch(column -> column.name().equals(name)),
                    "cannot keep column \"" + name + "\", because the result has one of that name");
        }
        new Schema(read).unseenLevels(table).forEach(progress()::notice);
        Table goals = new Schema(wanted).bind(table);
        int[] places = wanted.stream().mapToInt(known.columns()::indexOf).toArray();

        stage("solve");
        Table solved = ComputedTable.of(
                table.name(),
                columns,
                table.rows(),
                block -> {
                    double[][] cells = goals.block(block);
                    double[][] heldCells = held.stream()
                            .map(given -> given.cells(table, block))
                            .toArray(double[][]::new);
                    double[][] firstCells = first.stream()
                            .map(given -> given.cells(table, block))
                            .toArray(double[][]::new);
                    double[][] out = new double[columns.size()][table.rowsIn(block)];
                    (table.blocks() == 1 ? workers() : Workers.ONE).forEach(out[0].length, (r, worker) -> {
                        double[] goal = gaps(model.targets().size());
                        double[] start = gaps(model.inputs().size());
                        IntStream.range(0, places.length).forEach(k -> goal[places[k]] = cells[k][r]);
                        IntStream.range(0, first.size()).forEach(i -> start[first.get(i).index] = firstCells[i][r]);
                        Solver own = solver.start(start);
                        for (int i = 0; i < held.size(); i++) {
                            own = Double.isNaN(heldCells[i][r])
                                    ? own
                                    : own.hold(held.get(i).column.name(), heldCells[i][r]);
                        }
                        double[] row = row(own, goal, out.length);
                        IntStream.range(0, row.length).forEach(c -> out[c][r] = row[c]);
                    });
                    return out;
                },
                workers());
        return summed(solved, write(kept, solved, output));
    }

    private Solver solver(Regressor model) {
        Solver solver = model.solver();
        for (String word : bounds) {
            Given given = Given.of(word, model.inputs());
            String[] ends = Objects.requireNonNullElse(given.value, "").split(":", -1);
            Require.that(
                    ends.length == 2 && !given.column.isText(),
                    "--bounds needs a numeric input and a range, such as q1=-30:60, not " + word);
            solver = solver.within(given.column.name(), given.cell(ends[0]), given.cell(ends[1]));
        }
        return tolerances.isEmpty()
                ? solver
                : solver.tolerance(tolerances.stream().mapToDouble(miss -> miss).toArray());
    }

    private static List<Column> columns(Regressor model) {
        List<Column> columns = new ArrayList<>(model.inputs().columns());
        model.targets().names().forEach(name -> columns.add(Column.numbers("predicted_" + name)));
        columns.add(Column.numbers("residual"));
        columns.add(Column.text("reached", List.of("false", "true")));
        return columns;
    }

    /** A goal that wants nothing gets a row of gaps, so that the rows still line up. */
    private static double[] row(Solver solver, double[] goal, int width) {
        if (Arrays.stream(goal).allMatch(Double::isNaN)) {
            return gaps(width);
        }
        Solution found = solver.solve(goal);
        return Stream.of(found.inputs(), found.outputs(), new double[] {found.residual(), found.reached() ? 1 : 0})
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private static double[] gaps(int length) {
        double[] cells = new double[length];
        Arrays.fill(cells, Double.NaN);
        return cells;
    }

    private Result summed(Table solved, Result written) {
        long reached = IntStream.range(0, solved.blocks())
                .mapToLong(block -> Arrays.stream(
                                solved.block(block)[solved.columns().size() - 1])
                        .filter(cell -> cell == 1)
                        .count())
                .sum();
        if (reached < solved.rows()) {
            progress()
                    .notice((solved.rows() - reached) + " of " + Page.count(solved.rows(), "goal")
                            + " not reached; such a row holds the nearest that was found");
        }
        written.json().put("reached", reached);
        return written;
    }
}
