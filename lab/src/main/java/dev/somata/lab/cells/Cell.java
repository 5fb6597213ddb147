package dev.somata.lab.cells;

import dev.somata.lab.trial.Recording;
import dev.somata.lab.trial.Spread;
import dev.somata.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * An activity along a path, scored as a recorded neuron is.
 *
 * @param shuffled the spatial information that is left when the activity is shifted in time, for each of 20 shifts
 * @param stability the correlation between the rate maps of the path's two halves
 */
public record Cell(String name, RateMap map, List<Double> shuffled, double stability) {
    /** Smoothed noise reaches a gridness of 0.65. */
    public static final double LEAST_GRIDNESS = 0.7;

    /** The bins along the longer side of a rate map. */
    static final int BINS = 32;

    private static final int SHIFTS = 20;
    private static final double LEAST_STABILITY = 0.5;
    private static final double LEAST_BORDER_SCORE = 0.5;
    private static final double LEAST_BITS = 1;

    /** The first of these that a cell qualifies as. */
    public enum Kind {
        /** Its information is no more than a shuffle's, or its map is not stable. */
        NOT_SPATIAL,
        /** It has three fields or more, and a gridness of 0.7. */
        GRID,
        /** Its border score is 0.5. */
        BORDER,
        /** It has 1 bit more than its shuffles, and one compact field. */
        PLACE,
        OTHER_SPATIAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** The shifts are spread evenly from a tenth of the path to nine tenths. */
    public static Cell of(String name, double[] activity, Bins bins) {
        int samples = activity.length;
        return new Cell(
                name,
                bins.rateMap(activity),
                IntStream.range(0, SHIFTS)
                        .mapToObj(shift -> bins.rateMap(
                                        activity, 0, samples, (int) (samples * (0.1 + 0.8 * shift / (SHIFTS - 1))))
                                .smoothed()
                                .spatialInformation())
                        .toList(),
                bins.rateMap(activity, 0, samples / 2, 0)
                        .smoothed()
                        .correlation(
                                bins.rateMap(activity, samples / 2, samples, 0).smoothed()));
    }

    /** The spatial information beyond the mean of the shuffles', in bits. */
    public double bits() {
        return map.spatialInformation() - shuffledBits();
    }

    private double shuffledBits() {
        return Spread.of(shuffled.stream().mapToDouble(bits -> bits)).mean();
    }

    public Kind kind() {
        double information = map.spatialInformation();
        if (!(stability >= LEAST_STABILITY) || !shuffled.stream().allMatch(bits -> information > bits)) {
            return Kind.NOT_SPATIAL;
        }

        if (map.fieldCount() >= 3 && map.gridness() >= LEAST_GRIDNESS) {
            return Kind.GRID;
        }
        if (map.borderScore() >= LEAST_BORDER_SCORE) {
            return Kind.BORDER;
        }
        return bits() >= LEAST_BITS && map.hasOneCompactField() ? Kind.PLACE : Kind.OTHER_SPATIAL;
    }

    /** A row for each cell, with its kind and its scores. */
    static Table table(List<Cell> cells) {
        Recording table = new Recording()
                .text("cell", cells.stream().map(Cell::name).toList())
                .text("kind", List.of(Kind.values()))
                .numbers("mean_rate", "bits", "shuffled_bits", "stability", "border_score", "gridness");
        for (int c = 0; c < cells.size(); c++) {
            Cell cell = cells.get(c);
            RateMap map = cell.map;
            table.add(
                    new double[] {c, List.of(Kind.values()).indexOf(cell.kind())},
                    map.mean(),
                    map.spatialInformation(),
                    cell.shuffledBits(),
                    cell.stability,
                    map.borderScore(),
                    map.gridness());
        }
        return table.table();
    }
}
