package dev.somata.lattice;

/** How a unit's pull {@code h} falls with its lattice distance {@code d} from the winner, at radius {@code r}. */
public enum Neighbourhood {
    /** {@code exp(-d^2 / 2r^2)}. */
    GAUSSIAN,
    /** The Gaussian up to a cut-off distance, and 0 beyond. */
    CUT_GAUSSIAN,
    /** 1 up to {@code r}, and 0 beyond. */
    BUBBLE,
    /** {@code 1 - d / r} up to {@code r}, and 0 beyond. */
    TRIANGLE,
    /** {@code (1 - d^2 / r^2) exp(-d^2 / 2r^2)}, which pushes units away beyond {@code r}. For the online rule only. */
    MEXICAN_HAT
}
