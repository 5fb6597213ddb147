package dev.somata.io.internal.sheet;

/** How a column's cells are read. */
public enum Kind {
    /** Nothing but gaps has been seen. */
    UNKNOWN,

    /** Nothing has been seen but words such as "None", which are gaps if numbers follow and labels if words do. */
    GAP_WORDS,

    NUMBER,
    TEXT,

    /** Not read, and absent from the table. */
    DROPPED,

    /** Not read, but in the table as an empty column. */
    EMPTIED;

    public boolean isOpen() {
        return this == UNKNOWN || this == GAP_WORDS;
    }

    public boolean isRead() {
        return this != DROPPED && this != EMPTIED;
    }
}
