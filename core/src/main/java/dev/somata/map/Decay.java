package dev.somata.map;

/** The curve on which a rate or a radius moves from its first value to its last. */
public enum Decay {
    LINEAR,
    /** By equal ratios. */
    EXPONENTIAL,
    /** As {@code 1 / (1 + c t)}: its inverse is linear. */
    INVERSE
}
