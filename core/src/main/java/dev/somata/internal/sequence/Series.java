package dev.somata.internal.sequence;

import dev.somata.encoder.Schema;
import dev.somata.internal.compute.Source;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table's sequences, with their channels' cells in memory. Its rows are <i>visited</i> sequence by sequence, each in
 * time order. Immutable and thread-safe.
 */
public final class Series {
    private final Table table;
    private final Channels channels;
    private final List<Sequence> sequences;
    private final List<ClockUnit.Cycle> cycles;
    private final double[][] cells;

    /** Hears of the {@code i}th row of a sequence. */
    @FunctionalInterface
    public interface Visitor {
        void visit(Sequence sequence, int i);
    }

    public Series(Table table, Channels channels, Progress progress) {
        Timeline.requireRoom(
                2.0 * Double.BYTES * (double) table.rows() * channels.schema().size(), table);
        this.table = table;
        this.channels = channels;
        this.cycles = channels.timeline().cycles();
        this.cells = cells(channels.schema().bind(table));
        this.sequences = channels.timeline().sequences(table, progress);
        channels.schema().unseenLevels(table).forEach(progress::notice);
    }

    private Series(Series like, Channels channels, double[][] cells) {
        this.table = like.table;
        this.channels = channels;
        this.cycles = like.cycles;
        this.cells = cells;
        this.sequences = like.sequences;
    }

    /** The same steps with only so many leading columns and the known ones, whose future is all that a rollout needs. */
    public Series withoutOtherColumns(int targets) {
        int[] kept = IntStream.range(0, cells.length)
                .filter(c -> c < targets || c >= channels.firstKnown())
                .toArray();
        Schema schema = new Schema(
                Arrays.stream(kept).mapToObj(channels.schema().columns()::get).toList());
        return new Series(
                this,
                new Channels(channels.timeline(), schema, channels.known(), channels.horizon()),
                Arrays.stream(kept).mapToObj(c -> cells[c]).toArray(double[][]::new));
    }

    /** The same steps with one channel's cells missing on these rows. */
    Series withGaps(int channel, int[] rows) {
        double[][] changed = cells.clone();
        changed[channel] = cells[channel].clone();
        Arrays.stream(rows).forEach(row -> changed[channel][row] = Double.NaN);
        return new Series(this, channels, changed);
    }

    /** One channel's cells, in the table's order. Nobody changes them. */
    double[] column(int channel) {
        return cells[channel];
    }

    /** The length of the sequence that the median row is in. */
    int typicalLength() {
        long before = 0;
        for (int length : sequences.stream().mapToInt(Sequence::length).sorted().toArray()) {
            before += length;
            if (2 * before >= table.rows()) {
                return length;
            }
        }
        return 0;
    }

    /** The known columns {@code [step][column]} after the {@code i}th row: for {@code least} steps, and while there are rows up to {@code most}. */
    double[][] plan(Sequence sequence, int i, int least, int most) {
        long now = sequence.steps()[i], given = channels.known() == 0 ? 0 : sequence.lastStep() - now;
        double[][] plan = new double[(int) Math.max(least, Math.min(most, given))][channels.known()];
        for (int step = 0; step < plan.length; step++) {
            for (int k = 0; k < channels.known(); k++) {
                plan[step][k] = cell(sequence, now + step + 1, channels.firstKnown() + k);
            }
        }
        return plan;
    }

    /** Whether the known columns, if there are any, have a row so many steps after the {@code i}th. */
    boolean isPlanned(Sequence sequence, int i, int steps) {
        return channels.known() == 0 || sequence.rowAfter(i, steps) >= 0;
    }

    /** Some columns of the table, {@code [column][row]}. Nobody changes them. */
    public double[][] cells(Schema schema) {
        boolean leading = schema.size() <= cells.length
                && schema.columns().equals(channels.schema().columns().subList(0, schema.size()));
        return leading ? Arrays.copyOf(cells, schema.size()) : cells(schema.bind(table));
    }

    /** All of a table's cells, {@code [column][row]}, if the heap has room for them. */
    public static double[][] cells(Table table) {
        Timeline.requireRoom(
                Double.BYTES * (double) table.rows() * table.columns().size(), table);
        return table.toColumns();
    }

    public Table table() {
        return table;
    }

    public Channels channels() {
        return channels;
    }

    public List<Sequence> sequences() {
        return sequences;
    }

    public void forEach(Visitor visitor) {
        for (Sequence sequence : sequences) {
            for (int i = 0; i < sequence.length(); i++) {
                Workers.stopIfInterrupted();
                visitor.visit(sequence, i);
            }
        }
    }

    /** A column's cell at some step; NaN if there is no row. */
    double cell(Sequence sequence, long step, int column) {
        int row = sequence.rowAt(step);
        return row < 0 ? Double.NaN : cells[column][row];
    }

    void frame(Sequence sequence, int i, double[] frame) {
        for (int c = 0; c < cells.length; c++) {
            frame[c] = cells[c][sequence.rows()[i]];
        }
        for (int k = 0; k < channels.known(); k++) {
            frame[cells.length + k] =
                    cell(sequence, sequence.steps()[i] + channels.horizon(), channels.firstKnown() + k);
        }
        channels.addCalendar(channels.timeline().ticks(sequence, sequence.steps()[i]), cycles, frame);
    }

    /** Puts rows that stand in the order of visiting into the order of the table. */
    public Table inTableOrder(Table visited) {
        int[] order = new int[Math.toIntExact(visited.rows())];
        int placed = 0;
        for (Sequence sequence : sequences) {
            System.arraycopy(sequence.rows(), 0, order, placed, sequence.length());
            placed += sequence.length();
        }
        if (IntStream.range(0, order.length).allMatch(place -> order[place] == place)) {
            return visited;
        }
        double[][] ordered = cells(visited);
        for (double[] column : ordered) {
            double[] asVisited = column.clone();
            for (int place = 0; place < order.length; place++) {
                column[order[place]] = asVisited[place];
            }
        }
        return tableOf(visited.columns(), ordered);
    }

    /** A view of cells {@code [column][row]} that has a row for each of the table's. */
    Table tableOf(List<Column> columns, double[][] byColumn) {
        return new Table(table.name(), columns, table.rows(), index -> {
            int first = index * Source.BLOCK_ROWS;
            return Arrays.stream(byColumn)
                    .map(column -> Arrays.copyOfRange(
                            column, first, first + Blocks.of(table).rowsIn(index)))
                    .toArray(double[][]::new);
        });
    }
}
