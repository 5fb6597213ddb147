package dev.somata;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.dataset.RowOrder;
import dev.somata.internal.encode.ColumnChoice;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.sequence.Channels;
import dev.somata.internal.sequence.Series;
import dev.somata.internal.sequence.Timeline;
import dev.somata.table.Column;
import dev.somata.table.MisleadingColumns;
import dev.somata.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the columns that a sequence model reads, and puts their rows in time order. */
record SequenceColumns(SequenceSettings settings) {
    /** A forecaster's other inputs. It needs none, and its targets and known columns may be listed among them. */
    List<String> others(Table table, List<String> reserved) {
        List<String> excluded = ColumnChoice.spelled(
                table,
                Stream.concat(withRoles(reserved).stream(), settings.columns.ignored().stream())
                        .toList());
        List<String> offered = (settings.columns.inputs().isEmpty()
                        ? table.names()
                        : ColumnChoice.spelled(table, settings.columns.inputs()))
                .stream().filter(name -> !excluded.contains(name)).toList();
        if (!settings.columns.inputs().isEmpty() || offered.isEmpty()) {
            return offered;
        }
        Map<String, String> reasons = new LinkedHashMap<>(MisleadingColumns.of(table.select(offered)));
        reasons.forEach((name, reason) -> settings.progress.notice("left out \"" + name + "\": " + reason));
        return withoutCounters(
                table,
                offered.stream().filter(name -> !reasons.containsKey(name)).toList(),
                true);
    }

    List<String> inputs(Table table, List<String> reserved, Predicate<Column> eligible) {
        List<String> inputs = settings.columns.resolve(table, withRoles(reserved), eligible, settings.progress);
        return settings.columns.inputs().isEmpty() ? withoutCounters(table, inputs, false) : inputs;
    }

    /** Later sequences would lie beyond all that a clock or a run's number has shown. */
    private List<String> withoutCounters(Table table, List<String> names, boolean mayLeaveNone) {
        List<String> numeric =
                names.stream().filter(name -> !table.column(name).isText()).toList();
        double[][] cells = Series.cells(table.select(numeric));
        List<String> counters = IntStream.range(0, cells.length)
                .filter(c -> RowOrder.counts(cells[c]))
                .mapToObj(numeric::get)
                .toList();
        if (counters.isEmpty() || (counters.size() == names.size() && !mayLeaveNone)) {
            return names;
        }
        settings.progress.notice(
                "left out " + Names.quoted(counters)
                        + ": it only counts up or down; if it tells the time or the sequence, name it as the time or the group");
        return names.stream().filter(name -> !counters.contains(name)).toList();
    }

    private List<String> withRoles(List<String> reserved) {
        return Stream.of(
                        reserved.stream(),
                        settings.time.stream(),
                        Stream.ofNullable(settings.group),
                        Stream.ofNullable(settings.weight))
                .flatMap(names -> names)
                .toList();
    }

    Schema schema(Table table, List<String> names) {
        return names.isEmpty()
                ? new Schema(List.of())
                : ColumnProfile.schema(ColumnProfile.of(table.select(names), settings.workers));
    }

    Series series(Table table, Schema schema, int knownCount, int stepsAhead) {
        Timeline timeline = Timeline.of(table, settings.group, settings.time);
        Channels channels = new Channels(timeline, schema, knownCount, stepsAhead);
        List<String> read = channels.inputs().names(),
                ignored = ColumnChoice.spelled(table, settings.columns.ignored());
        Require.that(
                Set.copyOf(read).size() == read.size(),
                "the group, the time, the targets and the known columns must all be different columns");
        timeline.requireOrder(
                table,
                table.names().stream()
                        .filter(name -> !read.contains(name) && !ignored.contains(name))
                        .toList());
        return new Series(table, channels, settings.progress);
    }
}
