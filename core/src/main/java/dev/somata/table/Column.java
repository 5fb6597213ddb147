package dev.somata.table;

import dev.somata.internal.check.LevelIndex;
import dev.somata.internal.table.Attributes;
import dev.somata.internal.table.Dates;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A column's name and kind. Every cell is a double, and NaN is a gap. A text column's cells are indexes into its
 * {@code levels}.
 *
 * @param levels the distinct texts; empty for a numeric column
 * @param attributes defaults for a map, from a file's format: a {@code transform} such as {@code asinh:150}, a
 *     {@code group} of columns that are scaled alike, a {@code weight}, or the {@code role} {@code auxiliary} of a column
 *     that is no input unless it is named. And what a model has found: a {@code gap_value} such as -999, or a
 *     {@code date_layout} such as {@code d-M-uuuu}.
 */
public record Column(String name, Kind kind, List<String> levels, Map<String, String> attributes)
        implements Serializable {
    public enum Kind {
        NUMBER,
        TEXT
    }

    public Column {
        levels = List.copyOf(levels);
        attributes = Map.copyOf(attributes);
    }

    public Column(String name, Kind kind, List<String> levels) {
        this(name, kind, levels, Map.of());
    }

    /** This column with these attributes too. */
    public Column with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(attributes);
        all.putAll(more);
        return new Column(name, kind, levels, all);
    }

    /** The number that stands for a gap, or NaN. */
    public double gapValue() {
        String value = attributes.get(Attributes.GAP_VALUE);
        return value == null ? Double.NaN : Double.parseDouble(value);
    }

    /** Whether the numbers are a wall clock's seconds since 1970, which a table may give as text. */
    public boolean isDate() {
        return attributes.containsKey(Dates.LAYOUT);
    }

    public static Column numbers(String name) {
        return new Column(name, Kind.NUMBER, List.of());
    }

    public static Column text(String name, List<String> levels) {
        return new Column(name, Kind.TEXT, levels);
    }

    public boolean isText() {
        return kind == Kind.TEXT;
    }

    /**
     * The cell that holds this text, or a gap if it is none of the levels. A text that is no level as it is written may
     * differ from one in case, or in how a number is spelled: {@code 3.0} finds {@code 3}.
     */
    public double cellOf(String text) {
        if (isDate()) {
            return Dates.seconds(this, text);
        }
        int level = levels.indexOf(text);
        return level >= 0 ? level : new LevelIndex(levels).cell(text);
    }

    /** A cell as people read it: its level, a number that reads back exactly, or the empty string for a gap. */
    public String format(double cell) {
        if (Double.isNaN(cell)) {
            return "";
        }
        if (isText()) {
            return levels.get((int) cell);
        }
        if (isDate()) {
            return Dates.format(cell);
        }
        return cell == Math.rint(cell) && Math.abs(cell) < 1e15 ? Long.toString((long) cell) : Double.toString(cell);
    }
}
