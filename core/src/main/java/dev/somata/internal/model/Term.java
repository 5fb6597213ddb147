package dev.somata.internal.model;

import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.internal.format.Node;
import dev.somata.run.Workers;
import java.io.Serializable;

/** A family of features that share one ridge. Immutable and thread-safe. */
public sealed interface Term extends Serializable permits MapTerm, WarpedMap, LinearTerm, ColumnMaps, Mixture {
    /** The number of features. */
    int size();

    /** Something that computes the features, for use by one thread. */
    Filler filler();

    /** Adds {@code ridge} times this term's penalty on the weights to the block of {@code matrix} that starts {@code at}. */
    void addPenalty(SymmetricMatrix matrix, int at, double ridge, Workers workers);

    Node toNode();

    static Term from(Node node) {
        return switch (node.text("term")) {
            case "map" -> MapTerm.from(node);
            case "warped-map" -> WarpedMap.from(node);
            case "linear" -> LinearTerm.from(node);
            case "column-maps" -> ColumnMaps.from(node);
            case "mixture" -> Mixture.from(node);
            default -> throw new IllegalArgumentException("unknown term " + node.text("term"));
        };
    }

    /** Writes an encoded row's features from {@code features[at]} on. Allocates nothing. */
    interface Filler {
        void fill(double[] row, double[] features, int at);

        /** Adds the derivatives of the features last filled, weighed from {@code weights[at]} on, by their row's dimensions. */
        void addSlopes(double[] row, double[] weights, int at, double[] slopes);

        /** The same for {@code rows[index]}, and quicker if the next call asks for the next row. */
        default void fill(double[][] rows, int index, double[] features, int at) {
            fill(rows[index], features, at);
        }
    }
}
