package dev.somata.kernel;

/**
 * The exponential as a fixed polynomial, good to the last bit or two. The JDK's vector {@code EXP} changes its bits once
 * it is compiled, which an ill-conditioned readout would turn into a different model.
 */
final class Exp {
    /** Below this the result is 0, so that products of two results never become denormal, which is slow. */
    static final double LOWEST = -300;

    static final double LOG2_E = 1.4426950408889634;
    static final double LN2_HIGH = 0x1.62e42feep-1;
    static final double LN2_LOW = 0x1.a39ef35793c76p-33;

    /** Adding this rounds to a whole number, which it leaves in the low bits. */
    static final double ROUNDER = 0x1.8p52;

    static final int EXPONENT_SHIFT = 52;

    // 1 / n!
    static final double C3 = 1.0 / 6;
    static final double C4 = C3 / 4;
    static final double C5 = C4 / 5;
    static final double C6 = C5 / 6;
    static final double C7 = C6 / 7;
    static final double C8 = C7 / 8;
    static final double C9 = C8 / 9;
    static final double C10 = C9 / 10;
    static final double C11 = C10 / 11;
    static final double C12 = C11 / 12;

    private Exp() {}

    /** {@code 2^k exp(r)}, where {@code x = k ln 2 + r}. */
    static double of(double x) {
        if (x < LOWEST) {
            return 0;
        }
        double rounded = x * LOG2_E + ROUNDER;
        double k = rounded - ROUNDER;
        double r = x - k * LN2_HIGH - k * LN2_LOW;
        double high = C7 + r * (C8 + r * (C9 + r * (C10 + r * (C11 + r * C12))));
        double p = 1 + r * (1 + r * (0.5 + r * (C3 + r * (C4 + r * (C5 + r * (C6 + r * high))))));
        return Double.longBitsToDouble(
                Double.doubleToRawLongBits(p) + (Double.doubleToRawLongBits(rounded) << EXPONENT_SHIFT));
    }
}
