package dev.somata.internal.model;

import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.run.Workers;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that a readout weighs: the features of some terms, one after another. There may be no map, or several. */
public record Features(List<Term> terms) implements Serializable {
    public Features {
        terms = List.copyOf(terms);
    }

    public static Features of(Term... terms) {
        return new Features(List.of(terms));
    }

    public int size() {
        return start(terms.size());
    }

    /** The index of a term's first feature. */
    public int start(int term) {
        int start = 0;
        for (int before = 0; before < term; before++) {
            start += terms.get(before).size();
        }
        return start;
    }

    public List<MapTerm> maps() {
        return terms.stream()
                .filter(MapTerm.class::isInstance)
                .map(MapTerm.class::cast)
                .toList();
    }

    /** These features with another term in one place. */
    public Features with(int place, Term term) {
        List<Term> changed = new ArrayList<>(terms);
        changed.set(place, term);
        return new Features(changed);
    }

    /** Adds each term's penalty on the weights, times its ridge. */
    public void addPenalty(SymmetricMatrix matrix, double[] ridges, Workers workers) {
        for (int term = 0; term < ridges.length; term++) {
            terms.get(term).addPenalty(matrix, start(term), ridges[term], workers);
        }
    }

    public Cursor cursor() {
        return new Cursor(this, size());
    }

    /** Computes the features of one row after another. For one thread. */
    public static final class Cursor {
        private final Term.Filler[] fillers;
        private final int[] starts;
        private final double[] values;

        Cursor(Features features, int length) {
            this.fillers = new Term.Filler[features.terms.size()];
            this.starts = new int[fillers.length];
            Arrays.setAll(fillers, term -> features.terms.get(term).filler());
            Arrays.setAll(starts, features::start);
            this.values = new double[length];
        }

        /** The features of an encoded row, in an array that the next call reuses. */
        public double[] of(double[] row) {
            for (int term = 0; term < fillers.length; term++) {
                fillers[term].fill(row, values, starts[term]);
            }
            return values;
        }

        /** The same for {@code rows[index]}, and quicker if the next call asks for the next row. */
        public double[] of(double[][] rows, int index) {
            for (int term = 0; term < fillers.length; term++) {
                fillers[term].fill(rows, index, values, starts[term]);
            }
            return values;
        }

        /** The response to the last row of a term that is a map. */
        public MapTerm.Response response(int term) {
            return (MapTerm.Response) fillers[term];
        }

        /** Adds the derivatives of the weighted sum of the last row's features, by that row's dimensions. */
        void addSlopes(double[] row, double[] weights, double[] slopes) {
            for (int term = 0; term < fillers.length; term++) {
                fillers[term].addSlopes(row, weights, starts[term], slopes);
            }
        }

        double sum(double[] weights) {
            return RowKernels.ACTIVE.dot(weights, 0, values, weights.length);
        }
    }
}
