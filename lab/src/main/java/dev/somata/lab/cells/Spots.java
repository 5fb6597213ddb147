package dev.somata.lab.cells;

import dev.somata.table.Table;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The small squares that a path visits, each once. An animal lingers in a few places, and cells that learned from every
 * sample would all end up there.
 *
 * @param centres the columns {@code x} and {@code y}
 * @param ofSample each sample's row among the centres
 */
record Spots(Table centres, int[] ofSample) {
    private static final int ACROSS = 100;

    static Spots of(Trajectory path) {
        Map<List<Double>, Integer> numbers = new LinkedHashMap<>();
        int[] ofSample = Arrays.stream(path.points())
                .map(point -> Arrays.stream(point)
                        .map(along -> (Math.min(ACROSS - 1, Math.floor(along * ACROSS)) + 0.5) / ACROSS)
                        .boxed()
                        .toList())
                .mapToInt(centre -> numbers.computeIfAbsent(centre, unseen -> numbers.size()))
                .toArray();
        double[][] centres = numbers.keySet().stream()
                .map(centre -> new double[] {centre.get(0), centre.get(1)})
                .toArray(double[][]::new);
        return new Spots(Table.of(List.of("x", "y"), centres), ofSample);
    }

    /** A value for each sample, from one for each spot. */
    double[] alongPath(double[] values) {
        return Arrays.stream(ofSample).mapToDouble(spot -> values[spot]).toArray();
    }
}
