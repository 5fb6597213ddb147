package dev.somata;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded rows of known shapes. */
public final class MapData {
    private MapData() {}

    /** Uniform in a box with these sides. */
    public static double[][] box(int rows, long seed, double... sides) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] points = new double[rows][];
        Arrays.setAll(
                points,
                r -> Arrays.stream(sides)
                        .map(side -> side * random.nextDouble())
                        .toArray());
        return points;
    }

    /** Row {@code r} belongs to blob {@code r % blobs}. Blobs have deviation 1, and their centres about 10 in each column. */
    public static double[][] blobs(int rows, int columns, int blobs, long seed) {
        Random random = new Random(seed);
        double[][] centres = new double[blobs][columns], points = new double[rows][columns];
        Arrays.stream(centres).forEach(centre -> Arrays.setAll(centre, d -> 10 * random.nextGaussian()));
        for (int r = 0; r < rows; r++) {
            double[] centre = centres[r % blobs];
            Arrays.setAll(points[r], d -> centre[d] + random.nextGaussian());
        }
        return points;
    }

    /** Points on the curve {@code (t, 2t, bend sin 6t)}. */
    public static double[][] curve(int rows, double bend, long seed) {
        return new SplittableRandom(seed)
                .doubles(rows)
                .mapToObj(t -> new double[] {t, 2 * t, bend * Math.sin(6 * t)})
                .toArray(double[][]::new);
    }
}
