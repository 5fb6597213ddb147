package dev.somata.map;

/** How prototypes learn. */
public enum Rule {
    /** Once an epoch, each prototype becomes the neighbourhood-weighted mean of all rows. Runs on every thread. */
    BATCH,
    /** Kohonen's rule: after each row, {@code w += rate h (x - w)}. Runs on one thread. */
    ONLINE
}
