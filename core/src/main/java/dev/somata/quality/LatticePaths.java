package dev.somata.quality;

import dev.somata.map.Codebook;
import java.util.Arrays;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Shortest paths from prototype to prototype by way of units that touch. Not thread-safe. */
final class LatticePaths {
    private final Codebook codebook;

    /** Found when first needed, since most paths are one step. */
    private final @Nullable Edges[] edges;

    private final double[] reached;

    private record Edges(int[] units, double[] lengths) {}

    private record Visit(int unit, double length) implements Comparable<Visit> {
        @Override
        public int compareTo(Visit other) {
            return Double.compare(length, other.length);
        }
    }

    LatticePaths(Codebook codebook) {
        this.codebook = codebook;
        this.edges = new Edges[codebook.units()];
        this.reached = new double[codebook.units()];
    }

    /** Dijkstra's search, which ends at the goal. */
    double length(int from, int to) {
        if (codebook.lattice().touches(from, to)) {
            return codebook.distance(from, to);
        }
        Arrays.fill(reached, Double.POSITIVE_INFINITY);
        PriorityQueue<Visit> open = new PriorityQueue<>();
        reached[from] = 0;
        for (Visit visit = new Visit(from, 0); visit.unit != to; visit = open.remove()) {
            if (visit.length > reached[visit.unit]) {
                continue;
            }
            Edges out = edgesOf(visit.unit);
            for (int i = 0; i < out.units.length; i++) {
                double length = visit.length + out.lengths[i];
                if (length < reached[out.units[i]]) {
                    reached[out.units[i]] = length;
                    open.add(new Visit(out.units[i], length));
                }
            }
        }
        return reached[to];
    }

    private Edges edgesOf(int unit) {
        Edges known = edges[unit];
        if (known == null) {
            int[] touching = codebook.lattice().touching(unit);
            double[] lengths = new double[touching.length];
            Arrays.setAll(lengths, i -> codebook.distance(unit, touching[i]));
            known = new Edges(touching, lengths);
            edges[unit] = known;
        }
        return known;
    }
}
