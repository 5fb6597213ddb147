package dev.somata.internal.sequence;

import dev.somata.check.DataException;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Printable;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.DateLayout;
import dev.somata.internal.table.Timestamp;
import dev.somata.run.Progress;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a table's rows form sequences: one for each group, ordered by a clock or else as they stand. Immutable. */
public final class Timeline {
    /** Dates that fall at more than this share of the steps are not in time order. */
    private static final double MOST_FALLS = 0.1;

    private static final double BYTES_A_ROW = 48;

    private final @Nullable String group;
    private final @Nullable Clock clock;

    private Timeline(@Nullable String group, @Nullable Clock clock) {
        this.group = group;
        this.clock = clock;
    }

    /** Finds the clock's layout and interval, if there are {@code time} columns. */
    public static Timeline of(Table table, @Nullable String group, List<String> time) {
        String spelled = group == null ? null : table.column(group).name();
        return new Timeline(spelled, time.isEmpty() ? null : Clock.of(table, time, groups(table, spelled)));
    }

    /** For rows that are taken as they come. */
    public static Timeline withoutClock(@Nullable String group) {
        return new Timeline(group, null);
    }

    Timeline groupedBy(String column) {
        return new Timeline(column, clock);
    }

    public Optional<String> group() {
        return Optional.ofNullable(group);
    }

    /** The clock's columns; empty if there is none. */
    public List<String> time() {
        return clock == null ? List.of() : clock.columns();
    }

    /** The group's and the clock's columns, as they are to be read. */
    public List<Column> columns() {
        boolean numbers = clock != null && clock.layout().isEmpty();
        return Stream.concat(
                        group().stream().map(name -> Column.text(name, List.of())),
                        time().stream().map(name -> numbers ? Column.numbers(name) : Column.text(name, List.of())))
                .toList();
    }

    /** The sequences in the order of their first rows. A notice counts the missing steps. */
    public List<Sequence> sequences(Table table, Progress progress) {
        List<int[]> groups = groups(table, group);
        List<String> names = group == null ? List.of() : Times.texts(table, List.of(group));
        TimeOrder order = clock == null ? null : new TimeOrder(table, clock, group != null);
        List<Sequence> sequences = new ArrayList<>();
        long missing = 0;
        for (int[] rows : groups) {
            String name = group == null ? "" : names.get(rows[0]);
            Sequence sequence = order == null
                    ? new Sequence(name, rows, LongStream.range(0, rows.length).toArray(), 0, new double[0])
                    : order.sequence(name, rows);
            missing += sequence.lastStep() + 1 - rows.length;
            sequences.add(sequence);
        }
        if (missing > 0) {
            progress.notice("column " + Names.quoted(time()) + " skips " + Printable.count(missing, "step")
                    + ", counted as missing");
        }
        return sequences;
    }

    private static List<int[]> groups(Table table, @Nullable String group) {
        requireRoom(BYTES_A_ROW * (double) table.rows(), table);
        IntStream rows = IntStream.range(0, Math.toIntExact(table.rows()));
        if (group == null) {
            return table.rows() == 0 ? List.of() : List.of(rows.toArray());
        }
        Times.requireComplete(table, List.of(group));
        double[] keys = table.numbers(group);
        Map<Double, IntStream.Builder> members = new LinkedHashMap<>();
        rows.forEach(row ->
                members.computeIfAbsent(keys[row], key -> IntStream.builder()).add(row));
        return members.values().stream().map(member -> member.build().toArray()).toList();
    }

    static void requireRoom(double bytes, Table table) {
        Require.memory(
                bytes,
                "holding the sequences of " + table.name(),
                "use fewer rows or columns, or give java more with -Xmx");
    }

    /** Without a clock, refuses a table whose own dates show that its rows are not in time order. */
    public void requireOrder(Table table, List<String> unused) {
        if (clock != null) {
            return;
        }
        List<int[]> groups = groups(table, group);
        for (Column column :
                unused.stream().map(table::column).filter(Column::isText).toList()) {
            String name = column.name();
            double[] cells = table.numbers(name);
            OptionalLong fewestFalls = DateLayout.all().stream()
                    .filter(layout -> layout.pattern().contains("-"))
                    .map(layout -> layout.leading(column.levels()).stream()
                            .mapToDouble(Timestamp::seconds)
                            .toArray())
                    .filter(seconds -> seconds.length == column.levels().size())
                    .mapToLong(seconds -> groups.stream()
                            .mapToLong(rows -> falls(rows, cells, seconds))
                            .sum())
                    .min();
            if ((double) fewestFalls.orElse(0) > MOST_FALLS * cells.length) {
                throw new DataException(Times.place(table, List.of(name))
                        + ": by these dates the rows are not in time order; name the column as the time, or ignore it");
            }
        }
    }

    private static long falls(int[] rows, double[] levels, double[] seconds) {
        double[] times = Arrays.stream(rows)
                .filter(row -> !Double.isNaN(levels[row]))
                .mapToDouble(row -> seconds[(int) levels[row]])
                .toArray();
        return IntStream.range(1, times.length)
                .filter(i -> times[i] < times[i - 1])
                .count();
    }

    public boolean isDated() {
        return clock != null && clock.unit().tick() != ClockUnit.Tick.NUMBER;
    }

    /** Whether the steps are dates or times far enough apart for the calendar to give a season, or to have none. */
    boolean hasCalendar() {
        return isDated()
                && (cycles().isEmpty()
                        || !Seasons.ofCalendar(this, Seasons.LONGEST).isEmpty());
    }

    /** The ticks in a step. */
    double interval() {
        return clock == null ? 1 : clock.interval();
    }

    /** The calendar's cycles that last longer than a step. */
    List<ClockUnit.Cycle> cycles() {
        return clock == null
                ? List.of()
                : clock.unit().cycles().stream()
                        .filter(cycle -> cycle.ticks() > 1.5 * interval())
                        .toList();
    }

    double ticks(LocalDateTime time) {
        return clock == null ? 0 : clock.unit().count((double) time.toEpochSecond(ZoneOffset.UTC));
    }

    /** A time as the clock's column has it; 0 without a clock. */
    double ticks(String time) {
        return clock == null ? 0 : clock.ticks(time);
    }

    /** Without a clock, each row is one step after the last. */
    long stepsBetween(double earlier, double later) {
        return clock == null ? 1 : Math.round(Math.min((later - earlier) / interval(), Integer.MAX_VALUE));
    }

    double ticks(Sequence sequence, long step) {
        return sequence.start() + (double) step * interval() + sequence.shiftAt(step);
    }

    /** A step's time: the wall clock's seconds since 1970 if it {@linkplain #isDated is dated}, and else a plain number. */
    public double timeAt(Sequence sequence, long step) {
        return clock == null ? (double) step : clock.unit().seconds(ticks(sequence, step));
    }

    /** That time as people read it. */
    public String describe(Sequence sequence, long step) {
        return clock == null ? "step " + step : format(ticks(sequence, step), "");
    }

    /** Whether a step at {@code later} follows one at {@code earlier} though it is not later, as when summer time ends. */
    boolean repeatsAnHour(double earlier, double later) {
        return clock != null && later <= earlier && earlier - later < Clock.HOUR && clock.mayRepeat(later);
    }

    /** A time as ISO 8601 has it, with the offset or the day of the month of an {@code earlier} row's text. */
    String format(double ticks, String earlier) {
        return clock == null ? "" : clock.format(ticks, earlier);
    }

    Node toNode() {
        Node node = new Node().putIfPresent("group", group);
        return clock == null ? node : node.put("clock", clock.toNode());
    }

    static Timeline from(Node node) {
        return new Timeline(
                node.has("group") ? node.text("group") : null,
                node.has("clock") ? Clock.from(node.node("clock")) : null);
    }
}
