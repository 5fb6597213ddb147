package dev.somata.map;

/** Where prototypes are before training. */
public enum Start {
    /** A flat sheet on the rows' first two principal axes, reaching one standard deviation from their mean. */
    PCA,
    /** Rows picked at random. */
    SAMPLE,
    /** Uniform within the rows' range. */
    RANDOM
}
