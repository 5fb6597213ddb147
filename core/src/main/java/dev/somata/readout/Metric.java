package dev.somata.readout;

import dev.somata.algebra.Cholesky;
import dev.somata.algebra.SymmetricMatrix;
import dev.somata.check.Require;
import dev.somata.kernel.RowKernels;
import dev.somata.run.Workers;
import dev.somata.store.NumberArray;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A linear map from the first dimensions of an encoded row to the space in which the prototypes lie. It either scales
 * each dimension or mixes them all. Immutable and thread-safe.
 */
public final class Metric {
    private final int dimensions;

    /** The diagonal alone, or the whole matrix row after row. */
    private final double[] entries;

    private Metric(int dimensions, double[] entries) {
        this.dimensions = dimensions;
        this.entries = entries;
    }

    public static Metric identity(int dimensions) {
        double[] ones = new double[dimensions];
        Arrays.fill(ones, 1);
        return new Metric(dimensions, ones);
    }

    /** From {@code dimensions} scales, or from a square matrix row after row. */
    public static Metric of(int dimensions, double[] entries) {
        Require.that(
                entries.length == dimensions || entries.length == (long) dimensions * dimensions,
                "a metric must be square");
        return new Metric(dimensions, entries.clone());
    }

    /** The free parameters of a diagonal or a full metric. */
    public static int parameters(int dimensions, boolean full) {
        return full ? dimensions * (dimensions + 1) / 2 : dimensions;
    }

    public int dimensions() {
        return dimensions;
    }

    public boolean isDiagonal() {
        return entries.length == dimensions;
    }

    /** {@code none}, {@code diagonal} or {@code full}. */
    public String kind() {
        return !isDiagonal() ? "full" : Arrays.stream(entries).allMatch(scale -> scale == 1) ? "none" : "diagonal";
    }

    /** How far a position moves along {@code axis} when the row's {@code dimension} grows by 1. */
    public double get(int axis, int dimension) {
        return !isDiagonal() ? entries[axis * dimensions + dimension] : axis == dimension ? entries[axis] : 0;
    }

    /** Writes the position of {@code row}. Allocates nothing. */
    public void apply(double[] row, double[] position) {
        if (isDiagonal()) {
            for (int d = 0; d < dimensions; d++) {
                position[d] = entries[d] * row[d];
            }
        } else {
            for (int axis = 0; axis < dimensions; axis++) {
                position[axis] = RowKernels.ACTIVE.dot(entries, axis * dimensions, row, dimensions);
            }
        }
    }

    public double[] apply(double[] row) {
        double[] position = new double[dimensions];
        apply(row, position);
        return position;
    }

    /** The positions of a block of encoded rows; both are {@code [dimension][row]}. */
    public double[][] apply(double[][] block) {
        int rows = block[0].length;
        double[][] positions = new double[dimensions][rows];
        for (int axis = 0; axis < dimensions; axis++) {
            for (int d = isDiagonal() ? axis : 0; d < (isDiagonal() ? axis + 1 : dimensions); d++) {
                RowKernels.ACTIVE.addScaled(positions[axis], get(axis, d), block[d], rows);
            }
        }
        return positions;
    }

    /** This metric followed by {@code next}. */
    public Metric then(Metric next) {
        if (isDiagonal() && next.isDiagonal()) {
            return new Metric(dimensions, next.apply(entries));
        }
        double[] product = new double[dimensions * dimensions];
        Arrays.setAll(
                product,
                at -> IntStream.range(0, dimensions)
                        .mapToDouble(k -> next.get(at / dimensions, k) * get(k, at % dimensions))
                        .sum());
        return new Metric(dimensions, product);
    }

    /** This metric with a little of every direction added: {@code share} times its mean square goes onto {@code A'A}. */
    public Metric loosened(double share) {
        double floor = share * RowKernels.ACTIVE.dot(entries, 0, entries, entries.length) / dimensions;
        if (isDiagonal()) {
            return new Metric(
                    dimensions,
                    Arrays.stream(entries)
                            .map(scale -> Math.sqrt(scale * scale + floor))
                            .toArray());
        }
        SymmetricMatrix square = new SymmetricMatrix(dimensions);
        square.addToDiagonal(0, dimensions, floor);
        for (int axis = 0; axis < dimensions; axis++) {
            double[] row = Arrays.copyOfRange(entries, axis * dimensions, (axis + 1) * dimensions);
            IntStream.range(0, dimensions).forEach(d -> square.addToColumn(d, 0, row[d], row));
        }
        double[] root = new double[entries.length];
        return Cholesky.inPlace(square, Workers.ONE)
                .map(factor -> {
                    Arrays.setAll(
                            root,
                            at -> at / dimensions <= at % dimensions
                                    ? square.get(at / dimensions, at % dimensions)
                                    : 0);
                    return new Metric(dimensions, root);
                })
                .orElse(this);
    }

    NumberArray toArray() {
        return isDiagonal() ? NumberArray.of(entries, dimensions) : NumberArray.of(entries, dimensions, dimensions);
    }
}
