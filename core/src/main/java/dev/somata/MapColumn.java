package dev.somata;

/** What {@link Som#predict(Table, Set, Workers)} can say of each row, besides its unit and distance. */
public enum MapColumn {
    /** {@code second_unit}: the second-best unit. */
    SECOND_UNIT,
    /** {@code map_x} and {@code map_y}: the row's place between units, in lattice steps. */
    COORDINATES,
    /** {@code cluster}: the unit's cluster, counted from 0. */
    CLUSTER,
    /** {@code predicted_<column>} for each label column: the unit's label. */
    LABEL,
    /** {@code anomaly}: about the share of training rows that lie nearer to their units. */
    ANOMALY
}
