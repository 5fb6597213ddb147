package dev.somata;

import dev.somata.internal.check.Internals;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.internal.sequence.RowBinding;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Stage;
import dev.somata.internal.sequence.Trace;
import dev.somata.internal.table.TableBuilder;
import dev.somata.output.OutputFunction;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.sequence.Memory;
import dev.somata.sequence.Winners;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An unsupervised map with a memory: a row's winner depends on the steps before it. Immutable and thread-safe.
 *
 * <pre>{@code
 * SequenceMap map = SequenceModel.trainer().group("walk").memory(Memory.merge()).fitMap(table);
 * Table units = map.predict(table);
 * }</pre>
 */
public final class SequenceMap implements SequenceModel {
    static final String KIND = "sequence-map";

    private final Memory memory;
    private final Stage stage;
    private final Som som;

    SequenceMap(Memory memory, Stage stage, Som som) {
        this.memory = memory;
        this.stage = stage;
        this.som = som;
    }

    public static SequenceMap load(Path file) {
        return Model.load(file, SequenceMap.class);
    }

    public Memory memory() {
        return memory;
    }

    Stage stage() {
        return stage;
    }

    /** The ordinary map of {@link #rows}, with its prototypes, quality and health. */
    @Override
    public Som behind() {
        return som;
    }

    @Override
    public SequenceMap groupedBy(String column) {
        return new SequenceMap(memory, stage.groupedBy(column), som);
    }

    @Override
    public Table predict(Table table) {
        return som.predict(rows(table));
    }

    /** A column {@code activity_<unit>} for each unit, with the memory's trace. */
    public Table activities(Table table, OutputFunction function, Workers workers) {
        return traced(table, som.activities(rows(table), function, workers));
    }

    /**
     * Replaces the {@code activity_} columns, which come last in a prediction for the {@link #rows} of {@code table}, by their
     * leaky trace along its sequences.
     */
    public Table traced(Table table, Table prediction) {
        Map<Boolean, List<String>> names =
                prediction.names().stream().collect(Collectors.partitioningBy(name -> name.startsWith("activity_")));
        List<String> activities = names.getOrDefault(true, List.of());
        if (memory.trace() == 0 || activities.isEmpty()) {
            return prediction;
        }
        return prediction
                .select(names.getOrDefault(false, List.of()))
                .beside(trace(new Series(table, stage.channels(), Progress.SILENT), prediction.select(activities)));
    }

    private Table trace(Series series, Table activities) {
        int units = activities.columns().size();
        Require.memory(
                2.0 * Double.BYTES * units * (double) activities.rows(),
                "a trace of " + units + " units",
                "use fewer rows, or give java more with -Xmx");
        double[][] rows = activities.toRows();
        Trace trace = new Trace(units, memory.trace());
        TableBuilder traces = new TableBuilder(units);
        series.forEach((sequence, i) -> {
            if (sequence.missingBefore(i) > 0) {
                trace.reset();
            }
            double[] activity = rows[sequence.rows()[i]];
            traces.add(trace.add(unit -> Double.isNaN(activity[unit]) ? 0 : activity[unit]));
        });
        return series.inTableOrder(traces.build(activities.name(), activities.columns()));
    }

    /** The rows' winners, which give the temporal quantization error and the transitions between units. */
    public Winners winners(Table table) {
        return winners(new Series(table, stage.channels(), Progress.SILENT), Workers.all());
    }

    Winners winners(Series series, Workers workers) {
        return Internals.make(
                Winners.class,
                series,
                som.predict(series.inTableOrder(stage.rows(series)), Set.of(), workers)
                        .numbers("unit"),
                som.lattice().units());
    }

    public Walker stepper() {
        return new Walker();
    }

    /** Follows one sequence step by step. Not thread-safe. */
    public final class Walker {
        private final Stage.Cursor cursor = stage.cursor();
        private final RowBinding inputs = new RowBinding(stage.columns(), som.inputs());
        private final double[] row = new double[stage.columns().size()];

        private Walker() {}

        /** Places the next row, which holds the map's {@link #columns()} in order. */
        public Som.Placement step(double... cells) {
            columns().check(cells);
            cursor.advance(cells);
            return som.predict(inputs.of(cursor.read(row)));
        }

        /** Starts another sequence. */
        public void reset() {
            cursor.reset();
        }
    }

    Node toNode() {
        return new Node()
                .put("kind", KIND)
                .put("memory", Node.of(memory))
                .put("stage", stage.toNode())
                .put("som", som.toNode());
    }

    static SequenceMap from(Node node) {
        return new SequenceMap(
                node.node("memory").as(Memory.class), Stage.from(node.node("stage")), Som.from(node.node("som")));
    }

    @Override
    public String toString() {
        return "a " + som.lattice() + " sequence map of "
                + Names.quoted(columns().names());
    }
}
