package dev.somata.dataset;

/** Which rows are held out to judge a model. */
public enum Validation {
    /** Single rows, anywhere. Right when each row was drawn on its own. */
    RANDOM,
    /** Contiguous blocks, or whole runs where a column numbers them. Right when neighbours resemble each other. */
    BLOCKS
}
