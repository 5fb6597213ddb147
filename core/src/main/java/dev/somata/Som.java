package dev.somata;

import dev.somata.check.DataException;
import dev.somata.cluster.Ward;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Internals;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.format.Node;
import dev.somata.internal.map.Assessment;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.map.LinkClusters;
import dev.somata.internal.map.RowSample;
import dev.somata.internal.map.TrainedMap;
import dev.somata.internal.map.UnitLinks;
import dev.somata.internal.map.UnitSearch;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.GroupSummary;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.map.Match;
import dev.somata.map.Ranking;
import dev.somata.output.OutputFunction;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.quality.UMatrix;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An unsupervised map: it places each row on a unit of a lattice. Immutable and thread-safe.
 *
 * <pre>{@code
 * Som map = Som.trainer().lattice(Lattice.hex(20, 15)).seed(7).fit(table);
 * Table units = map.predict(table);
 * }</pre>
 *
 * <p>Rows and prototypes are in the data's own units. Distances are in encoded units, that is, after scaling.
 */
public final class Som implements Model {
    static final String KIND = "map";

    private final FittedMap parts;
    private final Encoder encoder;
    private final Codebook codebook;

    /** Made when it is first needed, which for sparse rows is never. */
    private volatile @Nullable UnitSearch search;

    /**
     * Where a row falls. A row that is all gaps, or is zero under an angular match, has -1 for each unit, row and column,
     * and a distance of NaN.
     */
    public record Placement(int unit, int row, int column, double distance, int secondUnit) {}

    Som(FittedMap parts) {
        this.parts = parts;
        this.encoder = parts.encoder();
        this.codebook = parts.codebook();
    }

    FittedMap parts() {
        return parts;
    }

    public static SomTrainer trainer() {
        return SomTrainer.DEFAULT;
    }

    /** A map of the table's numeric columns, with every setting chosen from the data. */
    public static Som fit(Table table) {
        return trainer().fit(table);
    }

    public static Som fit(double[][] rows) {
        return trainer().fit(rows);
    }

    /** A map with these prototypes, unscaled, over columns {@code x1}, {@code x2} and so on. It has seen no rows. */
    public static Som of(Codebook codebook) {
        return of(Table.numbered("x", codebook.dimensions()), codebook);
    }

    /** A map with these prototypes, unscaled, over the named columns. It has seen no rows; see {@link #assess}. */
    public static Som of(List<String> columns, Codebook codebook) {
        return GivenCodebook.map(columns, codebook);
    }

    /** A Euclidean map whose prototypes are the table's rows, one for each unit. It has seen no rows. */
    public static Som of(Table prototypes, Lattice lattice) {
        if (prototypes.rows() != lattice.units()) {
            throw new DataException(prototypes.name() + " has " + prototypes.rows() + " rows, but a " + lattice
                    + " map needs " + lattice.units() + " prototypes");
        }
        Table numbers =
                new Schema(prototypes.names().stream().map(Column::numbers).toList()).bind(prototypes);
        return of(prototypes.names(), Codebook.of(lattice, numbers.toRows()));
    }

    public static Som load(Path file) {
        return Model.load(file, Som.class);
    }

    @Override
    public Schema inputs() {
        return encoder.schema();
    }

    public Lattice lattice() {
        return codebook.lattice();
    }

    /** The prototypes in encoded units. */
    public Codebook codebook() {
        return codebook;
    }

    UnitSearch search() {
        UnitSearch made = search;
        if (made == null) {
            made = new UnitSearch(codebook);
            search = made;
        }
        return made;
    }

    /** The prototypes in the data's own units, {@code [unit][dimension]}. A text input has a share for each level. */
    public double[][] prototypes() {
        return parts.prototypes();
    }

    /** The quantization error met during each epoch; empty for a map made from a given codebook. */
    public double[] errorByEpoch() {
        return parts.training().map(TrainedMap::errors).orElse(new double[0]);
    }

    /** Places one row, which holds the {@link #inputs} in order, with NaN for a gap. */
    public Placement predict(double[] row) {
        inputs().check(row);
        double[] encoded = new double[encoder.dimensions()];
        encoder.encode(row, encoded);
        Ranking ranking = !parts.inputs().hasErrors()
                ? search().rank(encoded)
                : search().rank(parts.inputs()
                        .block(
                                Blocks.transposed(new double[][] {row}, row.length),
                                Blocks.transposed(new double[][] {encoded}, encoded.length)));
        int unit = ranking.winner(0);
        return unit == Ranking.NONE
                ? new Placement(unit, unit, unit, Double.NaN, unit)
                : new Placement(
                        unit,
                        lattice().row(unit),
                        lattice().column(unit),
                        distance(encoded, ranking, 0),
                        ranking.runnerUp(0));
    }

    /** From an encoded row to its winner: in double, or under measurement errors the root of chi-squared. */
    double distance(double[] encoded, Ranking ranking, int row) {
        return parts.inputs().hasErrors()
                ? Math.sqrt(ranking.sum(row))
                : codebook.distance(encoded, ranking.winner(row));
    }

    /** The columns {@code unit}, {@code unit_row}, {@code unit_column} and {@code distance}; gaps if a row has no winner. */
    @Override
    public Table predict(Table table) {
        return predict(table, Set.of(), Workers.all());
    }

    public Table predict(double[][] rows) {
        return predict(inputs().bind(rows));
    }

    /** The usual four columns, and these. */
    public Table predict(Table table, MapColumn... extras) {
        return predict(table, Set.copyOf(List.of(extras)), Workers.all());
    }

    public Table predict(Table table, Set<MapColumn> extras, Workers workers) {
        Table whole = parts.inputs().completed(table);
        return new MapPrediction(this)
                .withUnits(extras)
                .withPredicted(parts.inputs().lacking(whole))
                .of(whole, workers);
    }

    /** A column {@code activity_<unit>} for each unit. Under an angular match, the squared distance is {@code 2 - 2 cos}. */
    public Table activities(Table table, OutputFunction function, Workers workers) {
        return new MapPrediction(this)
                .withActivities(function)
                .of(parts.inputs().completed(table), workers);
    }

    /** A width for {@link #activities} at which neighbours overlap: the mean distance between their prototypes. */
    public double naturalWidth() {
        double spacing = Arrays.stream(spacings()).average().orElseThrow();
        return spacing > 0 ? spacing : 1;
    }

    /**
     * For {@link OutputFunction#withUnitWidths}: each unit's mean distance to its neighbours' prototypes, over the
     * {@link #naturalWidth}. So fields are narrow where the prototypes crowd.
     */
    public double[] unitWidths() {
        double mean = naturalWidth();
        // A unit that coincides with its neighbours still needs a field.
        return Arrays.stream(spacings())
                .map(spacing -> spacing > 0 ? spacing / mean : 1)
                .toArray();
    }

    private double[] spacings() {
        Codebook chords =
                codebook.match() == Match.COSINE ? Codebook.of(lattice(), Match.DOT, codebook.prototypes()) : codebook;
        return new UMatrix(chords).heights();
    }

    /** The table with each gap in an input column filled from the row's winner, or from the map's mean if it has none. */
    public Table impute(Table table) {
        return impute(table, Workers.all());
    }

    public Table impute(Table table, Workers workers) {
        return new Imputation(this, withGaps(parts.inputs().completed(table))).fill(workers);
    }

    /** Whether there are rows behind {@link #quality} and {@link #health}. A map made from a codebook has none. */
    public boolean isAssessed() {
        return parts.assessment() != null;
    }

    /** Hits and errors, on the training rows or on those last given to {@link #assess}. */
    public Quality quality() {
        return assessment().quality();
    }

    public Health health() {
        return assessment().health();
    }

    private Assessment assessment() {
        Assessment assessment = parts.assessment();
        if (assessment == null) {
            throw new DataException(
                    "this map has seen no rows, so it has no hits, errors or anomaly scores; assess it on some data first");
        }
        return assessment;
    }

    /** The same map with its quality and health measured on these rows. It keeps its labels, or if it has none, takes theirs. */
    public Som assess(Table table) {
        return assess(table, Workers.all());
    }

    public Som assess(Table table, Workers workers) {
        return new Som(parts.with(new Reassessment(parts, workers).on(table)));
    }

    /** A learner that starts as this map, and goes on where its schedule ended. */
    public MapLearner learner() {
        return MapLearner.of(this);
    }

    public UMatrix uMatrix() {
        return new UMatrix(codebook);
    }

    /** Each unit's label, for each label column. */
    public Map<String, List<String>> labels() {
        Map<String, List<String>> labels = new LinkedHashMap<>();
        parts.labels().forEach(column -> labels.put(column.column(), column.labels()));
        return labels;
    }

    /** The mean of any numeric column over the rows that each unit wins, or NaN where there are none. */
    public double[] overlay(Table table, String column) {
        return GroupSummary.means(withGaps(table), column, units(table), codebook.units());
    }

    /** Each unit's cluster, counted from 0. Their count is chosen unless it was given. */
    public int[] clusters() {
        double[] weights = unitWeights();
        UnitLinks links = isAssessed() ? Internals.get(quality(), UnitLinks.class) : UnitLinks.UNKNOWN;
        if (links.pairs().length > 0) {
            return LinkClusters.of(codebook, weights, links, parts.clusterCount());
        }
        return Ward.clusters(codebook, weights, clusterCount().orElseGet(() -> Ward.naturalCount(codebook, weights)));
    }

    /**
     * A row for each unit, and for each value of the {@code per} columns, such as a sample or a month: its {@code rows}, their
     * {@code share} of that value's, and the mean and median of each other numeric column.
     */
    public Table summarizeUnits(Table table, String... per) {
        return summary(table, per).moments(Workers.all());
    }

    /** The same for each cluster. */
    public Table summarizeClusters(Table table, String... per) {
        return summary(table, per).byCluster(clusters()).moments(Workers.all());
    }

    /** For rows in order: how often each unit follows each other one, among the rows of one value of the {@code per} columns. */
    public Table transitions(Table table, String... per) {
        return summary(table, per).transitions();
    }

    private GroupSummary summary(Table table, String... per) {
        return GroupSummary.of(withGaps(table), units(table), codebook.units(), List.of(per));
    }

    private Table units(Table table) {
        return predict(table).select(List.of("unit"));
    }

    /** The table with a gap for each number, such as -999, that this map takes for one. */
    private Table withGaps(Table table) {
        return Blocks.withGaps(table, inputs().columns());
    }

    /** The number of clusters, if one was given. */
    public OptionalInt clusterCount() {
        return parts.clusterCount() > 0 ? OptionalInt.of(parts.clusterCount()) : OptionalInt.empty();
    }

    /** The same map with this many clusters. */
    public Som withClusters(int count) {
        return new Som(parts.withClusters(Require.positive("clusters", count)));
    }

    /** What each unit counts for: its wins, or 1 on a map that has seen no rows. */
    double[] unitWeights() {
        return isAssessed() ? quality().wins() : RowSample.of(codebook).weights();
    }

    Node toNode() {
        return new Node().put("kind", KIND).putAll(parts.toNode());
    }

    static Som from(Node node) {
        return new Som(FittedMap.from(node));
    }

    @Override
    public String toString() {
        return "a " + lattice() + " map of " + Names.quoted(inputs().names());
    }
}
