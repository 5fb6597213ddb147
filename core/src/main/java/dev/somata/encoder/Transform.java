package dev.somata.encoder;

/** How numeric columns are straightened before they are scaled. */
public enum Transform {
    /** A logarithm or asinh for each column that is clearly skewed or heavy-tailed, and none for the rest. */
    AUTO,
    NONE,
    /** The logarithm; of {@code 1 + x - min} for a column that is not all positive. */
    LOG,
    /** Linear near zero and logarithmic in both tails. */
    ASINH,
    /** The rank among the training values. */
    QUANTILE
}
