package dev.somata.internal.table;

import dev.somata.table.Column;
import java.util.Map;

/** What a file's format may say of a column, in {@link Column#attributes}. The user's settings overrule it. */
public final class Attributes {
    /** How a map should transform the column, such as {@code asinh:150}. */
    public static final String TRANSFORM = "transform";

    /** The columns of a group have one unit, so a map scales them all alike. */
    public static final String GROUP = "group";

    /** The times that the column counts in a map's distance. */
    public static final String WEIGHT = "weight";

    /** The number that stands for a gap, which a model has found. */
    public static final String GAP_VALUE = "gap_value";

    /** Of a column that says where or when a row was taken, and is used only if it is asked for. */
    public static final Map<String, String> AUXILIARY = Map.of("role", "auxiliary");

    private Attributes() {}

    /** Of the points of one field, image or embedding. */
    public static Map<String, String> field(String name) {
        return Map.of(GROUP, name, TRANSFORM, "none");
    }

    public static boolean isAuxiliary(Column column) {
        return column.attributes().entrySet().containsAll(AUXILIARY.entrySet());
    }
}
