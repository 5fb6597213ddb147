package dev.somata.quality;

import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import java.util.Arrays;

/** The distances between neighbouring prototypes, whose ridges are the borders of clusters. */
public record UMatrix(Codebook codebook) {
    /** Each unit's mean distance to its {@linkplain Lattice#neighbours neighbours}; 0 if it has none. */
    public double[] heights() {
        double[] heights = new double[codebook.units()];
        Arrays.setAll(heights, this::height);
        return heights;
    }

    private double height(int unit) {
        return Arrays.stream(codebook.lattice().neighbours(unit))
                .mapToDouble(other -> codebook.distance(unit, other))
                .average()
                .orElse(0);
    }

    /**
     * The matrix with the edges drawn: {@code 2 rows - 1} by {@code 2 columns - 1} cells. Unit {@code (r, c)} has its
     * height at {@code [2r][2c]}, and the cell halfway between two units that touch has their distance, or the mean of two
     * where diagonals cross. Edges across a seam have no cell.
     */
    public double[][] cells() {
        Lattice flat = codebook.lattice().wrapped(Lattice.Wrap.NONE);
        double[][] cells = new double[2 * flat.rows() - 1][2 * flat.columns() - 1];
        for (int unit = 0; unit < flat.units(); unit++) {
            cells[2 * flat.row(unit)][2 * flat.column(unit)] = height(unit);
            for (int other : flat.touching(unit)) {
                // Every edge is met from both of its ends.
                double share = flat.distance(unit, other) > 1.2 ? 0.25 : 0.5;
                cells[flat.row(unit) + flat.row(other)][flat.column(unit) + flat.column(other)] +=
                        share * codebook.distance(unit, other);
            }
        }
        return cells;
    }
}
