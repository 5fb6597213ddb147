package dev.somata.sequence;

import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import java.util.Locale;

/**
 * What a row carries of its past. Immutable.
 *
 * <p>A merge map (Strickert and Hammer) compares a row {@code x} and its contexts {@code C_k} with each unit's {@code w}
 * and {@code c_k}: {@code d = (1 - alpha) |x - w|^2 + alpha / depth sum_k |C_k - c_k|^2}. The last winner supplies
 * {@code C_k = beta c_k + (1 - beta) c_(k-1)}, where {@code c_0 = w}; at a sequence's start they are zero.
 *
 * @param lags the latest steps that the row holds, the present one included
 * @param depth the number of contexts: 0 for none, 1 for the Merge SOM and more for the Gamma SOM
 * @param trace the share of each unit's activity that lasts into the next step
 */
public record Memory(int lags, int depth, double alpha, double beta, double trace) {
    public static final int MOST_LAGS = 1000;
    public static final int MOST_DEPTH = 64;

    /** The present step alone. */
    public static final Memory NONE = lags(1);

    public Memory {
        Require.within("lags", lags, 1, MOST_LAGS);
        Require.within("depth", depth, 0, MOST_DEPTH);
        Require.that(alpha > 0 && alpha < 1, "alpha must lie between 0 and 1, not " + alpha);
        Require.that(beta >= 0 && beta < 1, "beta must be at least 0 and less than 1, not " + beta);
        Require.that(trace >= 0 && trace < 1, "trace must be at least 0 and less than 1, not " + trace);
    }

    /** A window on the latest steps. */
    public static Memory lags(int count) {
        return new Memory(count, 0, 0.5, 0.5, 0);
    }

    /** The Merge SOM, with {@code alpha = beta = 0.5}. */
    public static Memory merge() {
        return gamma(1);
    }

    /** The Gamma SOM, in which each context counts as much as the row, with {@code beta = 0.5}. */
    public static Memory gamma(int depth) {
        return new Memory(1, Require.positive("depth", depth), depth / (depth + 1.0), 0.5, 0);
    }

    public Memory withLags(int count) {
        return new Memory(count, depth, alpha, beta, trace);
    }

    public Memory withAlpha(double share) {
        return new Memory(lags, depth, share, beta, trace);
    }

    public Memory withBeta(double share) {
        return new Memory(lags, depth, alpha, share, trace);
    }

    public Memory withTrace(double share) {
        return new Memory(lags, depth, alpha, beta, share);
    }

    Node toNode() {
        return new Node()
                .put("lags", lags)
                .put("depth", depth)
                .put("alpha", alpha)
                .put("beta", beta)
                .put("trace", trace);
    }

    static Memory from(Node node) {
        return new Memory(
                node.integer("lags"),
                node.integer("depth"),
                node.number("alpha"),
                node.number("beta"),
                node.number("trace"));
    }

    @Override
    public String toString() {
        return (lags == 1 ? "the present step" : "the last " + lags + " steps")
                + (depth == 0
                        ? ""
                        : String.format(
                                Locale.ROOT, ", context of depth %d (alpha %.2f, beta %.2f)", depth, alpha, beta))
                + (trace == 0 ? "" : ", trace " + trace);
    }
}
