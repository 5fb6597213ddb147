package dev.somata.bench.data;

import dev.somata.table.Table;
import java.util.Arrays;
import java.util.Random;

/**
 * Round clusters of deviation 1 in a random order, as scikit-learn's {@code make_blobs} draws them, and each row's
 * cluster.
 */
public record Blobs(double[][] rows, int[] blobs) {
    /** The centres are uniform within {@code reach} of zero. */
    public static Blobs of(int rows, int columns, int count, double reach, long seed) {
        Random random = new Random(seed);
        double[][] centres = new double[count][], points = new double[rows][columns];
        Arrays.setAll(centres, blob -> random.doubles(columns, -reach, reach).toArray());
        int[] blobs = new int[rows];
        for (int r = 0; r < rows; r++) {
            blobs[r] = random.nextInt(count);
            double[] centre = centres[blobs[r]];
            Arrays.setAll(points[r], d -> centre[d] + random.nextGaussian());
        }
        return new Blobs(points, blobs);
    }

    /** 2,000 rows in clusters that stand well apart. */
    public static Blobs apart(int columns, int count, long seed) {
        return of(2000, columns, count, 20, seed);
    }

    /** The rows, and their cluster in a text column {@code blob}. */
    public Table labelled() {
        return Table.of(rows)
                .beside(Table.ofText(
                        "blob",
                        Arrays.stream(blobs).mapToObj(blob -> "blob " + blob).toArray(String[]::new)));
    }
}
