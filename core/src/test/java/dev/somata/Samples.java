package dev.somata;

import dev.somata.run.Progress;
import dev.somata.table.Table;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Seeded tables for tests. */
public final class Samples {
    private Samples() {}

    /** {@code names} are separated by spaces. */
    public static Table of(int rows, long seed, String names, Function<Random, double[]> row) {
        Random random = new Random(seed);
        return Table.of(
                List.of(names.split(" ", -1)),
                Stream.generate(() -> row.apply(random)).limit(rows).toArray(double[][]::new));
    }

    /** Inputs a, b and c, uniform from -1 to 1, and a target y with Gaussian noise. */
    public static Table surface(int rows, long seed, double noise, ToDoubleFunction<double[]> target) {
        return of(rows, seed, "a b c y", random -> {
            double[] row = random.doubles(4, -1, 1).toArray();
            row[3] = target.applyAsDouble(row) + noise * random.nextGaussian();
            return row;
        });
    }

    /** A smooth function of a and b, which ignores c. */
    public static Table waves(int rows, long seed) {
        return surface(rows, seed, 0.05, x -> Math.sin(3 * x[0]) * Math.cos(2 * x[1]));
    }

    /** A listener that adds each notice to a list. */
    public static Progress noticesTo(List<String> notices) {
        return new Progress() {
            @Override
            public void advanced(String stage, long done, long total) {}

            @Override
            public void notice(String message) {
                notices.add(message);
            }
        };
    }
}
