package dev.somata.quality;

import dev.somata.check.DataException;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.internal.map.Ranker;
import dev.somata.internal.map.RowBlocks;
import dev.somata.internal.map.Smoothing;
import dev.somata.internal.map.UnitLinks;
import dev.somata.lattice.Coupling;
import dev.somata.map.Codebook;
import dev.somata.map.Match;
import dev.somata.map.Rows;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How well a map fits some rows, by the map's own match and in encoded units. Means are weighted, and rows that have no
 * winner are left out. Immutable.
 */
public final class Quality {
    /** Up to this many rows, every measure is exact. Beyond it, the Kaski-Lagus paths and the anomaly scale take a sample. */
    private static final int SAMPLED_ROWS = 2048;

    private final long[] hits;
    private final double[] wins;
    private final double quantizationError;
    private final double topographicError;
    private final double explainedVariance;
    private final double kaskiLagus;
    private final AnomalyScale anomalyScale;

    private final UnitLinks links;

    /** Each dimension's weighted sum of squares. Not saved. */
    private final double[] spreads;

    private Quality(Codebook codebook, QualityPass.Sums sums, @Nullable Coupling trained) {
        this(codebook, sums, sums.spreads(), trained);
    }

    private Quality(Codebook codebook, QualityPass.Sums sums, double[] spreads, @Nullable Coupling trained) {
        Errors errors = Errors.of(sums, codebook);
        this.spreads = spreads;
        double spread = Arrays.stream(spreads).sum(), error = sums.unexplained(codebook.match());
        this.hits = sums.hits;
        this.wins = sums.wins;
        this.quantizationError = errors.quantization;
        this.topographicError = errors.topographic;
        this.explainedVariance = spread > 0 ? 1 - error / spread : error > 0 ? 0 : 1;
        this.kaskiLagus = quantizationError + meanPath(codebook, sums.sampledRows);
        double[] distances = trained == null
                ? sums.sampledRows.stream()
                        .mapToDouble(QualityPass.SampledRow::distance)
                        .toArray()
                : leftOutDistances(codebook, sums, trained);
        this.anomalyScale =
                AnomalyScale.of(distances, Arrays.stream(distances).reduce(sums.furthest, Math::max), codebook.match());
        this.links = sums.links(codebook.lattice(), Arrays.stream(wins).sum() / (double) rows());
    }

    Quality(Quality other, double explainedVariance) {
        this.hits = other.hits;
        this.wins = other.wins;
        this.quantizationError = other.quantizationError;
        this.topographicError = other.topographicError;
        this.kaskiLagus = other.kaskiLagus;
        this.anomalyScale = other.anomalyScale;
        this.links = other.links;
        this.spreads = other.spreads;
        this.explainedVariance = explainedVariance;
    }

    private Quality(Node node, int units) {
        this.hits = Arrays.stream(node.array("hits").shaped(units))
                .mapToLong(count -> (long) count)
                .toArray();
        this.wins = node.array("wins").shaped(units);
        Require.that(
                Arrays.stream(wins).allMatch(weight -> weight >= 0)
                        && Arrays.stream(wins).sum() > 0,
                "no unit has wins");
        this.quantizationError = node.number("quantization_error");
        this.topographicError = node.number("topographic_error");
        this.explainedVariance = node.number("explained_variance");
        this.kaskiLagus = node.number("kaski_lagus");
        this.anomalyScale = AnomalyScale.from(node);
        this.links = UnitLinks.from(node, units);
        this.spreads = new double[0];
    }

    /** Measures a codebook in one pass over rows in its own units. */
    public static Quality of(Codebook codebook, Rows rows, Workers workers) {
        return new Quality(
                codebook, RowBlocks.of(rows).sum(new QualityPass(codebook, rows.rows(), SAMPLED_ROWS), workers), null);
    }

    /** As {@link #of}, on the rows that the codebook was trained on, in the end with this neighbourhood. */
    static Quality ofTraining(Codebook codebook, Rows rows, Coupling last, Workers workers) {
        return new Quality(
                codebook, RowBlocks.of(rows).sum(new QualityPass(codebook, rows.rows(), SAMPLED_ROWS), workers), last);
    }

    /** Of sparse rows, whose winners and spread are known. The {@code rows} give only their weights. */
    static Quality ofPlaced(Codebook codebook, Rows rows, Ranker ranker, double[] spreads, Optional<Coupling> trained) {
        return new Quality(
                codebook,
                RowBlocks.of(rows).sum(new QualityPass(codebook, ranker, rows.rows(), SAMPLED_ROWS), Workers.ONE),
                spreads,
                trained.orElse(null));
    }

    /**
     * The distances that these rows would have had, had each been left out of training. A row has pulled its winner toward
     * itself by its share of the weight in that unit's neighbourhood. A unit with no other weight would not be there.
     */
    private static double[] leftOutDistances(Codebook codebook, QualityPass.Sums sums, Coupling last) {
        double[] reach = Smoothing.of(sums.wins, codebook.lattice(), last, Workers.ONE);
        return sums.sampledRows.stream()
                .mapToDouble(row -> {
                    double kept = 1 - row.weight() / reach[row.winner()],
                            bound = row.distance() + codebook.distance(row.winner(), row.runnerUp());
                    return kept > 1e-6
                            ? Math.min(bound, row.distance() / (codebook.match() == Match.COSINE ? kept * kept : kept))
                            : bound;
                })
                .toArray();
    }

    UnitLinks links() {
        return links;
    }

    double[] spreads() {
        return spreads;
    }

    /** The two errors that need no paths along the lattice. */
    record Errors(double quantization, double topographic) {
        static Errors of(Codebook codebook, Rows rows, Workers workers) {
            return of(RowBlocks.of(rows).sum(new QualityPass(codebook, rows.rows(), 1), workers), codebook);
        }

        private static Errors of(QualityPass.Sums sums, Codebook codebook) {
            double weight = Arrays.stream(sums.wins).sum();
            if (!(weight > 0)) {
                throw new DataException(
                        "no row can be placed on the map: each one has weight 0, has only missing values"
                                + (codebook.match().isAngular()
                                        ? ", or is zero and so has no direction"
                                        : ", or there are none"));
            }
            return new Errors(sums.distance / weight, sums.torn / weight);
        }
    }

    private static double meanPath(Codebook codebook, List<QualityPass.SampledRow> sampledRows) {
        LatticePaths paths = new LatticePaths(codebook);
        double length = 0, weight = 0;
        for (QualityPass.SampledRow sampled : sampledRows) {
            length += sampled.weight() * paths.length(sampled.winner(), sampled.runnerUp());
            weight += sampled.weight();
        }
        return length / weight;
    }

    /** The rows that have a winner. */
    public long rows() {
        return Arrays.stream(hits).sum();
    }

    /** The rows that each unit wins. */
    public long[] hits() {
        return hits.clone();
    }

    /** The weight of the rows that each unit wins. */
    public double[] wins() {
        return wins.clone();
    }

    /** The units that win no row. */
    public int deadUnits() {
        return (int) Arrays.stream(hits).filter(count -> count == 0).count();
    }

    /** The mean distance from a row to its winner. */
    public double quantizationError() {
        return quantizationError;
    }

    /** The share of rows whose two nearest units do not {@linkplain dev.somata.lattice.Lattice#touching touch}. */
    public double topographicError() {
        return topographicError;
    }

    /** The share of the variance that the winners' prototypes explain. A {@code Som} measures each column in its own units. */
    public double explainedVariance() {
        return explainedVariance;
    }

    /** The mean length of the way from a row to its winner, and on along the lattice to its second-best unit. */
    public double kaskiLagus() {
        return kaskiLagus;
    }

    /** About the share of the rows that lay nearer to their winners than this; beyond them all, it keeps rising toward 1. */
    public double anomaly(double distance) {
        return anomaly(distance, 1);
    }

    /** The same for a row that has values in only this share of the encoded columns. */
    public double anomaly(double distance, double present) {
        return anomalyScale.score(distance, present);
    }

    Node toNode() {
        return new Node()
                .put("quantization_error", quantizationError)
                .put("topographic_error", topographicError)
                .put("explained_variance", explainedVariance)
                .put("kaski_lagus", kaskiLagus)
                .put("dead_units", deadUnits())
                .put("hits", Arrays.stream(hits).asDoubleStream().toArray())
                .put("wins", wins)
                .putAll(anomalyScale.toNode())
                .putAll(links.toNode());
    }

    static Quality from(Node node, Codebook codebook) {
        return new Quality(node, codebook.units());
    }
}
