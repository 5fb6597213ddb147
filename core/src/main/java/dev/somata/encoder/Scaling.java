package dev.somata.encoder;

/** How numeric columns are brought to one scale. */
public enum Scaling {
    /** Divided by the standard deviation. */
    STANDARD,
    /** Divided by the range. */
    RANGE,
    /** Left in their own units, and not transformed unless a transform is named. */
    NONE
}
