package dev.somata.internal.sequence;

import dev.somata.SequenceModel;
import dev.somata.internal.check.Internals;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.TableBuilder;
import dev.somata.sequence.Memory;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the frames of a sequence into rows that carry their past: first the lags, then a merge map's contexts, and then
 * the trace of its winners; or else the windows from which a whole path is forecast. Immutable and thread-safe; the state is in a {@link Cursor}.
 */
public final class Stage {
    /** About the steps that a context takes to forget its start. */
    private static final int STEPS_A_CONTEXT = 5;

    private final Channels channels;
    private final List<Column> frameColumns;
    private final List<Lag> lags;

    /** For each channel, the oldest step that a lag reads; -1 if none does. */
    private final int[] reaches;

    private final @Nullable MergeMap merge;
    private final @Nullable PathInputs path;
    private final List<Column> columns = new ArrayList<>();

    Stage(Channels channels, List<Lag> lags, @Nullable MergeMap merge) {
        this(channels, lags, merge, null);
    }

    private Stage(Channels channels, List<Lag> lags, @Nullable MergeMap merge, @Nullable PathSpec path) {
        this.path = path == null ? null : new PathInputs(channels, path);
        this.channels = channels;
        this.frameColumns = channels.columns();
        this.lags = List.copyOf(lags);
        this.reaches = new int[frameColumns.size()];
        this.merge = merge;
        Arrays.fill(reaches, -1);
        lags.forEach(lag -> reaches[lag.channel()] = Math.max(reaches[lag.channel()], lag.oldest()));
        lags.forEach(lag -> columns.add(lag.column(frameColumns.get(lag.channel()), channels.lead(lag.channel()))));
        if (merge != null) {
            columns.addAll(merge.columns());
            IntStream.range(0, merge.tracedUnits())
                    .forEach(unit -> columns.add(Column.numbers("trace of unit " + unit)));
        }
        if (this.path != null) {
            columns.addAll(this.path.columns());
        }
    }

    static Stage ofPath(Channels channels, PathSpec spec) {
        return new Stage(channels, List.of(), null, spec);
    }

    /** Present if the rows are for a readout of whole paths. */
    public Optional<PathSpec> path() {
        return Optional.ofNullable(path).map(PathInputs::spec);
    }

    public Optional<PathInputs> pathInputs() {
        return Optional.ofNullable(path);
    }

    /** What turns the steps of this model into rows that carry their past. */
    public static Stage of(SequenceModel model) {
        return Internals.get(model, Stage.class);
    }

    /** The stage of an unsupervised map: the same lags of every column, and the contexts of them all. */
    public static Stage train(Series series, Memory memory, MapSettings settings) {
        int width = series.channels().schema().size();
        List<Lag> lags = IntStream.range(0, width * memory.lags())
                .mapToObj(t -> Lag.at(t % width, t / width))
                .toList();
        return new Stage(series.channels(), lags, null).withContext(series, lags.size(), memory.withTrace(0), settings);
    }

    /** This stage, with the contexts of a merge map that is trained on its first {@code inputs} lags. */
    Stage withContext(Series series, int inputs, Memory memory, MapSettings settings) {
        if (memory.depth() == 0) {
            return this;
        }
        Table visited = new Stage(channels, lags.subList(0, inputs), null).rows(series);
        return new Stage(channels, lags, MergeMap.train(visited, series, memory, settings));
    }

    public Stage groupedBy(String column) {
        return new Stage(
                new Channels(
                        channels.timeline().groupedBy(column), channels.schema(), channels.known(), channels.horizon()),
                lags,
                merge,
                path().orElse(null));
    }

    public Channels channels() {
        return channels;
    }

    /** The columns of the rows that come out. */
    public List<Column> columns() {
        return Collections.unmodifiableList(columns);
    }

    public Optional<MergeMap> merge() {
        return Optional.ofNullable(merge);
    }

    /** How many steps before the present a row depends on. */
    public int reach() {
        return Math.max(
                oldestLag(),
                merge == null ? 0 : STEPS_A_CONTEXT * merge.memory().depth());
    }

    int oldestLag() {
        return path != null
                ? path.spec().reach() - 1
                : Math.max(0, Arrays.stream(reaches).max().orElse(0));
    }

    List<Lag> lags() {
        return lags;
    }

    boolean reads(int channel) {
        return channel < reaches.length && reaches[channel] >= 0;
    }

    /** A row for each of the series', in the order of visiting. */
    public Table rows(Series series) {
        TableBuilder rows = new TableBuilder(columns.size());
        Cursor cursor = cursor();
        double[] row = new double[columns.size()];
        series.forEach((sequence, i) -> {
            cursor.advance(series, sequence, i);
            rows.add(cursor.read(row));
        });
        return rows.build(series.table().name(), columns);
    }

    public Cursor cursor() {
        return new Cursor();
    }

    /** The stage's state within one sequence. Not thread-safe. */
    public final class Cursor {
        private final LagBuffer[] buffers = new LagBuffer[frameColumns.size()];
        private final double[] frame = new double[buffers.length];
        private final int reach = oldestLag();
        private final @Nullable MergeCursor merging = merge == null ? null : new MergeCursor(merge);

        private Cursor() {
            Arrays.setAll(
                    buffers,
                    c -> path != null
                            ? path.buffer(c)
                            : new LagBuffer(
                                    Math.max(0, reaches[c]), frameColumns.get(c).isText()));
        }

        /** Starts a sequence. */
        public void reset() {
            skip(Long.MAX_VALUE);
        }

        /** Passes steps that have no row. A context starts afresh after them, and so do lags that cannot span them. */
        void skip(long steps) {
            if (steps == 0) {
                return;
            }
            for (LagBuffer buffer : buffers) {
                if (steps > reach) {
                    buffer.reset();
                } else {
                    LongStream.range(0, steps).forEach(step -> buffer.push(Double.NaN));
                }
            }
            if (merging != null) {
                merging.reset();
            }
        }

        /** Keeps windows in step with a wall clock that was put forward by so many steps, or back. Lags go by time passed. */
        void shift(long steps) {
            for (long step = 0; path != null && step < Math.min(Math.abs(steps), reach); step++) {
                Arrays.stream(buffers).forEach(steps > 0 ? buffer -> buffer.push(Double.NaN) : LagBuffer::pop);
            }
        }

        /** Takes a step whose frame has these leading cells, and gaps for the rest. */
        public void advance(double[] cells) {
            for (int c = 0; c < buffers.length; c++) {
                buffers[c].push(c < cells.length ? cells[c] : Double.NaN);
            }
            if (merging != null) {
                merging.step(this);
            }
        }

        /** Moves to the {@code i}th row of a sequence, from the one before it. */
        void advance(Series series, Sequence sequence, int i) {
            skip(sequence.missingBefore(i));
            if (i > 0 && sequence.shifts().length > 0) {
                shift(Math.round((sequence.shifts()[i] - sequence.shifts()[i - 1])
                        / channels.timeline().interval()));
            }
            series.frame(sequence, i, frame);
            advance(frame);
        }

        /** A channel's last value. */
        double latest(int channel) {
            return buffers[channel].at(0);
        }

        /** Writes the present row, and returns it. */
        public double[] read(double[] row) {
            if (path != null) {
                origin(plan(), row);
            }
            readLags(row, lags.size());
            if (merging != null) {
                merging.write(row, lags.size());
            }
            return row;
        }

        /** The known columns {@code [step][column]} that the frames have shown, which is up to the horizon. */
        double[][] plan() {
            double[][] plan = new double[channels.horizon()][channels.known()];
            for (int step = 0; step < plan.length; step++) {
                int lag = plan.length - 1 - step;
                Arrays.setAll(plan[step], k -> buffers[channels.schema().size() + k].at(lag));
            }
            return plan;
        }

        /** Writes the row for a whole path under these known columns, and returns the origin of that path. */
        Origin origin(double[][] plan, double[] row) {
            return Objects.requireNonNull(path).read(buffers, plan, row);
        }

        void readLags(double[] row, int count) {
            for (int t = 0; t < count; t++) {
                row[t] = buffers[lags.get(t).channel()].read(lags.get(t));
            }
        }

        /** Takes over the state of another cursor of this stage. */
        void set(Cursor other) {
            IntStream.range(0, buffers.length).forEach(c -> buffers[c].set(other.buffers[c]));
            if (merging != null && other.merging != null) {
                merging.set(other.merging);
            }
        }
    }

    public Node toNode() {
        Node node = new Node()
                .put("channels", channels.toNode())
                .put("lags", lags.stream().map(Lag::toNode).toList());
        path().ifPresent(spec -> node.put("path", spec.toNode()));
        return merge == null ? node : node.put("merge", merge.toNode());
    }

    public static Stage from(Node node) {
        return new Stage(
                Channels.from(node.node("channels")),
                node.nodes("lags").stream().map(Lag::from).toList(),
                node.has("merge") ? MergeMap.from(node.node("merge")) : null,
                node.has("path") ? PathSpec.from(node.node("path")) : null);
    }
}
