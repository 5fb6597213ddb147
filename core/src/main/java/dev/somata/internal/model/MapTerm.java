package dev.somata.internal.model;

import dev.somata.check.DataException;
import dev.somata.internal.check.Require;
import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.format.Node;
import dev.somata.map.Codebook;
import dev.somata.output.OutputFunction;
import dev.somata.readout.ReadoutKind;
import dev.somata.run.Workers;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The features that come from the map: metric, distances, output function. They are the units' activities and, for a
 * local-linear readout, one more run of a feature a unit for each dimension.
 */
public final class MapTerm implements Term {
    /** A little of the {@link Penalty#SIZE} penalty, for weights that the others cannot see within rounding. */
    private static final double NUGGET = 1e-8;

    private static final int MOST_UNITS_REMEMBERED = 1500;

    private final Metric metric;
    private final Codebook codebook;
    private final OutputFunction output;
    private final ReadoutKind kind;
    private final Penalty penalty;

    /** {@code [dimension][unit]} in one array, as the match sees them. */
    private final double[] prototypes;

    /** Every fold and every ridge asks for the roughness penalty, but a finished model should not hold on to it. */
    private transient @Nullable WeakReference<SymmetricMatrix> remembered;

    public MapTerm(Metric metric, Codebook codebook, OutputFunction output, ReadoutKind kind, Penalty penalty) {
        Require.that(metric.dimensions() == codebook.dimensions(), "the metric does not fit the prototypes");
        if (output instanceof UnitWidths widths) {
            widths.requireUnits(codebook.units());
        }
        this.metric = metric;
        this.codebook = codebook;
        this.output = output;
        this.kind = kind;
        this.penalty = penalty;
        int units = codebook.units();
        this.prototypes = new double[units * codebook.dimensions()];
        for (int unit = 0; unit < units; unit++) {
            double[] prototype = codebook.match().seen(codebook.prototype(unit));
            for (int d = 0; d < prototype.length; d++) {
                prototypes[d * units + unit] = prototype[d];
            }
        }
    }

    public Metric metric() {
        return metric;
    }

    /** The prototypes, in the metric's space. */
    public Codebook codebook() {
        return codebook;
    }

    public OutputFunction output() {
        return output;
    }

    public ReadoutKind kind() {
        return kind;
    }

    public Penalty penalty() {
        return penalty;
    }

    /** The output function's width, or 1 if it has none. */
    public double width() {
        return UnitWidths.shapeOf(output) instanceof BuiltIn known ? known.width() : 1;
    }

    public MapTerm with(Codebook newCodebook) {
        return new MapTerm(metric, newCodebook, output, kind, penalty);
    }

    /** The same map in a space that has been moved, with its prototypes, by {@code change}. */
    public MapTerm moved(Metric change) {
        double[][] moved =
                Arrays.stream(codebook.prototypes()).map(change::apply).toArray(double[][]::new);
        return new MapTerm(
                metric.then(change), Codebook.of(codebook.lattice(), codebook.match(), moved), output, kind, penalty);
    }

    /** A prototype's component as the match sees it. */
    double component(int dimension, int unit) {
        return prototypes[dimension * codebook.units() + unit];
    }

    /** The sum over units of {@code factors[unit]} times the prototype's component in {@code dimension}. */
    double weighPrototypes(int dimension, double[] factors) {
        return RowKernels.ACTIVE.dot(prototypes, dimension * codebook.units(), factors, codebook.units());
    }

    @Override
    public int size() {
        return Math.multiplyExact(codebook.units(), kind.featuresPerUnit(codebook.dimensions()));
    }

    @Override
    public Response filler() {
        return new Response();
    }

    @Override
    public void addPenalty(SymmetricMatrix matrix, int at, double ridge, Workers workers) {
        int units = codebook.units();
        matrix.addToDiagonal(at, at + units, penalty == Penalty.SIZE ? ridge : NUGGET * ridge);
        matrix.addToDiagonal(at + units, at + size(), ridge);
        if (penalty == Penalty.ROUGHNESS) {
            if (at == 0 && units <= MOST_UNITS_REMEMBERED) {
                matrix.addScaled(ridge, roughness(workers));
            } else {
                addRoughness(matrix, at, ridge, workers);
            }
        } else if (penalty == Penalty.NEIGHBOURS) {
            for (int unit = 0; unit < units; unit++) {
                for (int neighbour : codebook.lattice().neighbours(unit)) {
                    matrix.addDifference(at + unit, at + neighbour, ridge / 2);
                }
            }
        }
    }

    /** The prototypes' activities at each other. */
    private void addRoughness(SymmetricMatrix matrix, int at, double scale, Workers workers) {
        workers.forRanges(codebook.units(), (from, to) -> {
            Response response = new Response();
            for (int unit = from; unit < to; unit++) {
                response.toPrototype(unit);
                matrix.addToColumn(at + unit, at, scale, response.activity);
            }
        });
    }

    private synchronized SymmetricMatrix roughness(Workers workers) {
        SymmetricMatrix known = remembered == null ? null : remembered.get();
        if (known == null) {
            known = new SymmetricMatrix(codebook.units());
            addRoughness(known, 0, 1, workers);
            remembered = new WeakReference<>(known);
        }
        return known;
    }

    /** The map's response to the last row that it was shown. For one thread; its arrays are reused. */
    public final class Response implements Filler {
        private final Distances distances = new Distances(metric, codebook.match(), prototypes, codebook.units());
        private final double[] ownActivity = new double[codebook.units()];
        private double[] activity = ownActivity;

        private @Nullable MapJacobian jacobian;

        private Response() {}

        @Override
        public void addSlopes(double[] row, double[] weights, int at, double[] slopes) {
            jacobian().addReadout(row, weights, at, slopes);
        }

        MapJacobian jacobian() {
            if (jacobian == null) {
                jacobian = new MapJacobian(MapTerm.this, this);
            }
            return jacobian;
        }

        @Override
        public void fill(double[] row, double[] features, int at) {
            locate(row);
            fill(features, at);
        }

        @Override
        public void fill(double[][] rows, int index, double[] features, int at) {
            locate(rows, index);
            fill(features, at);
        }

        private void fill(double[] features, int at) {
            int units = ownActivity.length;
            activity = features.length == units ? features : ownActivity;
            output.apply(squaredDistances(), activity);
            if (features.length > units) {
                System.arraycopy(activity, 0, features, at, units);
            }
            if (kind == ReadoutKind.LOCAL_LINEAR) {
                double[] position = position();
                for (int d = 0; d < position.length; d++) {
                    RowKernels.ACTIVE.offsets(
                            activity, 1 / width(), position[d], prototypes, d * units, features, at + (d + 1) * units);
                }
            }
        }

        public void toPrototype(int unit) {
            distances.fromPrototype(unit);
            output.apply(squaredDistances(), activity);
        }

        /** Finds the position and distances of an encoded row, but not the activities. */
        public void locate(double[] row) {
            distances.from(row);
        }

        /** The same for {@code rows[index]}, and quicker if the next call asks for the next row. */
        public void locate(double[][] rows, int index) {
            distances.from(rows, index);
        }

        public int winner() {
            return RowKernels.ACTIVE.smallest(squaredDistances());
        }

        /** Where the row lies among the prototypes; of length 1 under an angular match. */
        public double[] position() {
            return distances.position();
        }

        public double[] squaredDistances() {
            return distances.squared();
        }

        public double[] activity() {
            return activity;
        }
    }

    @Override
    public Node toNode() {
        if (!(UnitWidths.shapeOf(output) instanceof BuiltIn known)) {
            throw new DataException(
                    "a model with your own output function cannot be saved, because a model file holds no code");
        }
        return new Node()
                .put("term", "map")
                .putAll(known.toNode())
                .putAll(output instanceof UnitWidths widths ? widths.toNode() : new Node())
                .put("readout", kind)
                .put("penalty", penalty)
                .put("metric", metric.toArray())
                .put("codebook", Node.of(codebook));
    }

    static MapTerm from(Node node) {
        Codebook codebook = node.node("codebook").as(Codebook.class);
        return new MapTerm(
                Metric.of(codebook.dimensions(), node.array("metric").values()),
                codebook,
                UnitWidths.from(node, BuiltIn.from(node)),
                node.choice("readout", ReadoutKind.class),
                node.choice("penalty", Penalty.class));
    }
}
