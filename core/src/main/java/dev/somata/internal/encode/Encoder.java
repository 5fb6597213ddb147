package dev.somata.internal.encode;

import dev.somata.encoder.Schema;
import dev.somata.internal.compute.Source;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns cells into the dimensions of a row, one {@link Coding} for each. Immutable and thread-safe. */
public final class Encoder implements Serializable {
    private static final int CACHED_ROWS = 128;

    private final Schema schema;
    private final Coding[] codings;
    private final boolean fillsGaps;
    /** For each dimension, the number that stands for a gap in its column. */
    private final double[] gapValues;

    /** @param fillsGaps whether a gap encodes to zero, which is a centred dimension's mean, rather than to NaN */
    public Encoder(Schema schema, List<Coding> codings, boolean fillsGaps) {
        codings.forEach(coding -> Objects.checkIndex(coding.column(), schema.size()));
        this.schema = schema;
        this.codings = codings.toArray(Coding[]::new);
        this.fillsGaps = fillsGaps;
        this.gapValues = codings.stream()
                .mapToDouble(coding -> schema.columns().get(coding.column()).gapValue())
                .toArray();
    }

    /** An encoder of all the profiled columns that leaves gaps as NaN. */
    public static Encoder fit(List<ColumnProfile> profiles, EncoderSettings settings, Workers workers) {
        Schema schema = ColumnProfile.schema(profiles);
        Coding[][] codings = new Coding[profiles.size()][];
        workers.forEach(
                codings.length,
                (c, worker) -> codings[c] = settings.codings(c, profiles.get(c)).toArray(Coding[]::new));
        return new Encoder(
                schema, Arrays.stream(codings).flatMap(Arrays::stream).toList(), false);
    }

    public Schema schema() {
        return schema;
    }

    public List<Coding> codings() {
        return List.of(codings);
    }

    public Coding coding(int dimension) {
        return codings[dimension];
    }

    public int dimensions() {
        return codings.length;
    }

    /** The cells that a column of levels or whole-number codes can hold; none for a column of numbers. */
    public double[] codes(int column) {
        return transformsOf(column)
                .filter(ColumnTransform.Level.class::isInstance)
                .mapToDouble(function -> ((ColumnTransform.Level) function).value())
                .distinct()
                .toArray();
    }

    /** Whether some dimension says that this column has a gap. */
    public boolean marksGaps(int column) {
        return transformsOf(column).anyMatch(ColumnTransform.Gap.class::isInstance);
    }

    private Stream<ColumnTransform> transformsOf(int column) {
        return Arrays.stream(codings)
                .filter(coding -> coding.column() == column)
                .map(Coding::transform);
    }

    /** A dimension's name for display: the column's, {@code column=level}, or {@code column missing}. */
    public String name(int dimension) {
        Coding coding = codings[dimension];
        Column column = schema.columns().get(coding.column());
        if (coding.transform() instanceof ColumnTransform.Level level) {
            return column.name() + "=" + column.format(level.value());
        }
        if (coding.transform() instanceof ColumnTransform.Cycle cycle) {
            return column.name() + " " + cycle.describe();
        }
        return coding.isIndicator() ? column.name() + " missing" : column.name();
    }

    /** A view of the table's rows, encoded, in blocks of {@code [dimension][row]}. */
    public Source<double[][]> encode(Table table) {
        return Blocks.of(table).derive(new Encoded(this, schema.bind(table)));
    }

    private record Encoded(Encoder encoder, Table bound) implements Source.Derivation<double[][]> {
        @Override
        public double[][] apply(int index) {
            return encoder.encode(Blocks.of(bound).block(index));
        }
    }

    /** Encodes a block of a table that the schema has bound, giving {@code [dimension][row]}. */
    public double[][] encode(double[][] block) {
        double[][] encoded = new double[codings.length][];
        for (int d = 0; d < codings.length; d++) {
            encoded[d] = block[codings[d].column()].clone();
            encodeInPlace(d, encoded[d]);
        }
        return encoded;
    }

    /** Goes through some of such a block's rows in order, encoding no more of them at once than stay in the cache. */
    public void forEachRow(double[][] block, int from, int to, Blocks.RowVisitor visitor) {
        double[][] encoded = new double[codings.length][];
        Arrays.setAll(encoded, d -> new double[Math.min(CACHED_ROWS, to - from)]);
        for (int start = from; start < to; start += CACHED_ROWS) {
            int first = start, count = Math.min(CACHED_ROWS, to - first);
            for (int d = 0; d < codings.length; d++) {
                System.arraycopy(block[codings[d].column()], first, encoded[d], 0, count);
                encodeInPlace(d, encoded[d]);
            }
            Blocks.forEachRow(encoded, count, (window, place, row) -> visitor.visit(window, place, first + row));
        }
    }

    private void encodeInPlace(int dimension, double[] cells) {
        codings[dimension].encode(cells);
        if (fillsGaps) {
            fillGaps(cells);
        }
    }

    private static void fillGaps(double[] values) {
        for (int r = 0; r < values.length; r++) {
            if (Double.isNaN(values[r])) {
                values[r] = 0;
            }
        }
    }

    /** Encodes one row of the schema's cells. Allocates nothing. */
    public void encode(double[] cells, double[] row) {
        for (int d = 0; d < codings.length; d++) {
            double cell = cells[codings[d].column()],
                    value = codings[d].encode(cell == gapValues[d] ? Double.NaN : cell);
            row[d] = fillsGaps && Double.isNaN(value) ? 0 : value;
        }
    }

    /** The codings alone: the owner saves the schema, which several encoders may share. */
    public Node toNode() {
        return new Node()
                .put("fills_gaps", fillsGaps)
                .put("codings", Arrays.stream(codings).map(Coding::toNode).toList());
    }

    public static Encoder from(Node node, Schema schema) {
        return new Encoder(
                schema, node.nodes("codings").stream().map(Coding::from).toList(), node.flag("fills_gaps"));
    }
}
