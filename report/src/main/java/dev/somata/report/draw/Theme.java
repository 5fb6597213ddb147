package dev.somata.report.draw;

/** The colour of the paper. */
public enum Theme {
    LIGHT,
    DARK
}
