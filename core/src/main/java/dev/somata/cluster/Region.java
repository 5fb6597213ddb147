package dev.somata.cluster;

import dev.somata.map.Match;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A connected set of units, with what it takes to price a merge with a region that it touches. */
final class Region {
    /** Edges between units that touch: how many, their lengths in the data, and the wins at their ends. */
    record Edges(int count, double length, double wins) {
        static final Edges NONE = new Edges(0, 0, 0);

        Edges plus(Edges other) {
            return new Edges(count + other.count, length + other.length, wins + other.wins);
        }

        /** Wins for the area of the sheet that they lie on. */
        double density() {
            return wins * count / (length * length);
        }
    }

    /** The edges to each region that this one touches, by its number. */
    final Map<Integer, Edges> borders = new HashMap<>();

    private final double[] centre;
    private final double weight;
    private final Edges inside;

    Region(double[] centre, double weight, Edges inside) {
        this.centre = centre;
        this.weight = weight;
        this.inside = inside;
    }

    /** Ward's cost: the rise in the weighted sum of squares if the two were one. */
    double wardCost(Region other) {
        double distance = Match.EUCLIDEAN.distance(centre, other.centre);
        return weight * other.weight / (weight + other.weight) * distance * distance;
    }

    /** How many times denser the sparser of the two regions is than their border; 1 where that cannot be told. */
    double valley(Region other, Edges border) {
        double depth = Math.min(inside.density(), other.inside.density()) / border.density();
        return Double.isFinite(depth) ? depth : 1;
    }

    /** The two as one, with the borders of both. */
    Region plus(Region other, Edges between) {
        double[] joint = new double[centre.length];
        Arrays.setAll(joint, d -> (weight * centre[d] + other.weight * other.centre[d]) / (weight + other.weight));
        Region both = new Region(
                joint, weight + other.weight, inside.plus(other.inside).plus(between));
        both.borders.putAll(borders);
        other.borders.forEach((number, edges) -> both.borders.merge(number, edges, Edges::plus));
        return both;
    }
}
