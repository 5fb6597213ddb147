package dev.somata.bench.data;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Takes cells out of rows. */
public final class Gaps {
    private Gaps() {}

    /** A copy in which one cell in twenty is missing. */
    public static double[][] in(double[][] rows) {
        SplittableRandom random = new SplittableRandom(1);
        return Arrays.stream(rows)
                .map(row -> Arrays.stream(row)
                        .map(x -> random.nextInt(20) == 0 ? Double.NaN : x)
                        .toArray())
                .toArray(double[][]::new);
    }
}
