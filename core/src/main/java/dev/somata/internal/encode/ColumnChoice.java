package dev.somata.internal.encode;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.table.Attributes;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.Sample;
import dev.somata.internal.table.SparseCells;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.MisleadingColumns;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which columns are inputs.
 *
 * @param inputs the columns that the user asked for; if empty, every usable one
 * @param ignored columns that the user ruled out
 */
public record ColumnChoice(List<String> inputs, List<String> ignored) {
    public static final ColumnChoice AUTOMATIC = new ColumnChoice(List.of(), List.of());

    /** Misleading columns are found by reading rows in order, so a table on a cluster is judged by a sample. */
    private static final int ROWS_FROM_CLUSTER = 50_000;

    public ColumnChoice {
        inputs = List.copyOf(inputs);
        ignored = List.copyOf(ignored);
    }

    public ColumnChoice inputs(List<String> names) {
        return new ColumnChoice(names, ignored);
    }

    public ColumnChoice ignore(List<String> names) {
        return new ColumnChoice(inputs, names);
    }

    /**
     * The inputs, as the table spells them. Columns that would mislead are left out with a notice, unless they were asked
     * for or nothing else is left.
     *
     * @param reserved columns that have another job, such as a target or the weight
     * @param eligible the columns that may be taken without being asked for
     */
    public List<String> resolve(Table table, List<String> reserved, Predicate<Column> eligible, Progress progress) {
        if (table.rows() == 0) {
            throw new DataException(table.name() + " has no rows");
        }
        List<String> taken = spelled(table, reserved);
        Set<String> excluded = new HashSet<>(spelled(table, ignored));
        for (String name : spelled(table, inputs)) {
            Require.that(
                    !taken.contains(name), "column \"" + name + "\" has another role, so it cannot be an input too");
        }
        excluded.addAll(taken);
        List<String> offered = (inputs.isEmpty()
                        ? table.columns().stream()
                                .filter(eligible.and(column -> !Attributes.isAuxiliary(column)))
                                .map(Column::name)
                        : spelled(table, inputs).stream())
                .filter(name -> !excluded.contains(name))
                .toList();
        if (offered.isEmpty()) {
            boolean someLeft = !excluded.containsAll(table.names());
            throw new DataException(table.name() + " has no column left to use as an input"
                    + (someLeft && inputs.isEmpty() ? "; text is used only if it is named among the inputs" : ""));
        }
        return inputs.isEmpty() && !(Blocks.of(table) instanceof SparseCells)
                ? withoutMisleading(table.select(offered), progress)
                : offered;
    }

    private static List<String> withoutMisleading(Table table, Progress progress) {
        Map<String, String> reasons = new HashMap<>(
                MisleadingColumns.of(Blocks.of(table).isHere() ? table : Sample.of(table, ROWS_FROM_CLUSTER, 0)));
        if (!Blocks.of(table).isHere() && !reasons.isEmpty()) {
            // A rare flag is constant in the sample, and not in the table.
            for (ColumnProfile all : ColumnProfile.of(table.select(List.copyOf(reasons.keySet())), Workers.all())) {
                if (!all.isConstant() || (all.column().isText() && all.gaps() > 0 && all.gaps() < table.rows())) {
                    reasons.remove(all.column().name(), "it is constant");
                    reasons.remove(all.column().name(), "it is empty");
                }
            }
        }
        for (Column column : table.columns()) {
            if (column.levels().size() > Schema.MOST_LEVELS) {
                reasons.putIfAbsent(column.name(), "it has more than " + Schema.MOST_LEVELS + " different texts");
            }
        }
        List<String> usable = table.names().stream()
                .filter(name -> !reasons.containsKey(name))
                .toList();
        if (usable.isEmpty()) {
            return table.names();
        }
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        table.names().stream()
                .filter(reasons::containsKey)
                .forEach(name -> byReason.computeIfAbsent(reasons.get(name), reason -> new ArrayList<>())
                        .add(name));
        byReason.forEach((reason, names) -> progress.notice("left out " + Names.quoted(names) + ": " + reason));
        return usable;
    }

    public static List<String> spelled(Table table, List<String> names) {
        return table.matching(names).stream()
                .map(name -> table.column(name).name())
                .distinct()
                .toList();
    }
}
