package dev.somata.io;

import dev.somata.Model;
import dev.somata.Som;
import dev.somata.SupervisedModel;
import dev.somata.algebra.Cholesky;
import dev.somata.algebra.SymmetricMatrix;
import dev.somata.check.DataException;
import dev.somata.encoder.Curve;
import dev.somata.encoder.Encoder;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.predictor.Predictor;
import dev.somata.readout.Metric;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A model's map, as other tools can take it.
 *
 * @param codebook where the model itself measures distances
 * @param map the same prototypes behind the encoder alone, which can give them in the data's units
 */
record Prototypes(Codebook codebook, Som map, boolean learnedMetric) {
    /** Keeps a direction that the metric ignores at the data's mean, relative to the metric's size. */
    private static final double RIDGE = 1e-14;

    static Prototypes of(Model model) {
        if (model instanceof Som som) {
            return new Prototypes(som.codebook(), som, false);
        }
        if (!(model instanceof SupervisedModel supervised)) {
            throw new DataException("only the map of a map, a regressor or a classifier can be exported");
        }
        Predictor predictor = supervised.parts().predictor();
        Metric metric = predictor.map().metric();
        Codebook codebook = supervised.codebook();
        Encoder view =
                new Encoder(model.inputs(), predictor.encoder().codings().subList(0, metric.dimensions()), false);
        double[][] rows =
                Arrays.stream(codebook.prototypes()).map(undoing(metric)).toArray(double[][]::new);
        return new Prototypes(
                codebook,
                Som.of(view, Codebook.of(codebook.lattice(), codebook.match(), rows)),
                !metric.kind().equals("none"));
    }

    /** From a position to the encoded row that the metric takes there. */
    private static UnaryOperator<double[]> undoing(Metric metric) {
        int size = metric.dimensions();
        if (metric.isDiagonal()) {
            return position -> IntStream.range(0, size)
                    .mapToDouble(d -> metric.get(d, d) == 0 ? 0 : position[d] / metric.get(d, d))
                    .toArray();
        }
        SymmetricMatrix normal = new SymmetricMatrix(size);
        double trace = 0;
        for (int i = 0; i < size; i++) {
            int dimension = i;
            double[] products = transposed(
                    metric,
                    IntStream.range(0, size)
                            .mapToDouble(axis -> metric.get(axis, dimension))
                            .toArray());
            for (int j = 0; j <= i; j++) {
                normal.add(i, j, products[j]);
            }
            trace += products[i];
        }
        normal.addToDiagonal(0, size, RIDGE * size * trace + Double.MIN_NORMAL);
        Cholesky factor = Cholesky.inPlace(normal, Workers.ONE).orElseThrow();
        return position -> factor.solve(transposed(metric, position));
    }

    private static double[] transposed(Metric metric, double[] position) {
        return IntStream.range(0, position.length)
                .mapToDouble(d -> IntStream.range(0, position.length)
                        .mapToDouble(axis -> metric.get(axis, d) * position[axis])
                        .sum())
                .toArray();
    }

    Lattice lattice() {
        return codebook.lattice();
    }

    List<String> names() {
        return IntStream.range(0, codebook.dimensions())
                .mapToObj(map.encoder()::name)
                .toList();
    }

    /** Whether distances between rows in the data's units differ from the model's. */
    boolean isScaled() {
        return learnedMetric
                || map.encoder().codings().stream()
                        .anyMatch(coding -> coding.scale() != 1
                                || !(coding.isIndicator() || coding.curve() instanceof Curve.Identity));
    }
}
