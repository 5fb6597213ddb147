package dev.somata.internal.map;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.compute.Source;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.Blocks;
import dev.somata.map.Rows;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a map reads a table. Immutable.
 *
 * @param layers groups of the encoder's columns, of which a table may lack whole ones
 * @param errorColumns for each dimension, the encoder's column that holds its measurement error, or -1; may be empty
 */
public record MapInputs(Encoder encoder, List<List<String>> layers, int[] errorColumns) implements Serializable {
    /** No error counts as less than this, in encoded units, or one exact value would choose the winner alone. */
    private static final double LEAST_ERROR = 0.01;

    public MapInputs {
        Require.that(
                errorColumns.length == 0 || errorColumns.length == encoder.dimensions(),
                "each dimension needs an error column");
        Arrays.stream(errorColumns)
                .forEach(column ->
                        Objects.checkIndex(column + 1, encoder.schema().size() + 1));
    }

    public static MapInputs of(Encoder encoder) {
        return new MapInputs(encoder, List.of(), new int[0]);
    }

    public boolean hasErrors() {
        return errorColumns.length > 0;
    }

    /** The dimensions that come from one column; none for a column of errors. */
    public int[] dimensions(int column) {
        return IntStream.range(0, encoder.dimensions())
                .filter(d -> encoder.coding(d).column() == column)
                .toArray();
    }

    /** The table, with gaps for the columns of each layer that it lacks altogether. */
    public Table completed(Table table) {
        List<List<String>> absent = layers.stream()
                .filter(layer -> layer.stream().allMatch(name -> table.find(name) < 0))
                .toList();
        if (absent.isEmpty() || absent.size() == layers.size()) {
            return table;
        }
        List<Column> columns =
                absent.stream().flatMap(List::stream).map(Column::numbers).toList();
        return table.beside(Blocks.view(table, columns, index -> {
            double[] gaps = new double[Blocks.of(table).rowsIn(index)];
            Arrays.fill(gaps, Double.NaN);
            return Collections.nCopies(columns.size(), gaps).toArray(double[][]::new);
        }));
    }

    /** The columns of each layer that some row lacks altogether. */
    public List<String> lacking(Table completed) {
        return layers.stream()
                .filter(layer -> {
                    Source<double[][]> blocks = Blocks.of(completed.select(layer));
                    return blocks.isHere()
                            && IntStream.range(0, blocks.blocks())
                                    .mapToObj(blocks::block)
                                    .anyMatch(block -> IntStream.range(0, block[0].length)
                                            .anyMatch(r -> Stream.of(block).allMatch(cells -> Double.isNaN(cells[r]))));
                })
                .flatMap(List::stream)
                .toList();
    }

    public Rows rows(Table table, @Nullable Table weights, Workers workers) {
        Source<double[][]> bound = Blocks.of(encoder.schema().bind(table));
        return RowBlocks.keepBlocks(bound.derive(new Encoding(this, bound)), encoder.dimensions(), weights, workers);
    }

    private record Encoding(MapInputs inputs, Source<double[][]> bound) implements Source.Derivation<RowBlock> {
        @Override
        public RowBlock apply(int index) {
            double[][] cells = bound.block(index);
            return inputs.block(cells, inputs.encoder.encode(cells));
        }
    }

    /** The rows to search for, from a bound block and its encoding. A value whose error is a gap becomes one in that. */
    public RowBlock block(double[][] cells, double[][] encoded) {
        if (!hasErrors()) {
            return RowBlock.of(encoded);
        }
        double[][] precisions = new double[encoded.length][encoded[0].length];
        for (int d = 0; d < encoded.length; d++) {
            Coding coding = encoder.coding(d);
            for (int r = 0; r < encoded[d].length; r++) {
                double error =
                        errorColumns[d] < 0 ? 1 : cells[errorColumns[d]][r] * coding.slope(cells[coding.column()][r]);
                encoded[d][r] = Double.isNaN(error) ? error : encoded[d][r];
                precisions[d][r] = Double.isNaN(encoded[d][r]) ? 0 : 1 / (error * error + LEAST_ERROR * LEAST_ERROR);
            }
        }
        return RowBlock.of(encoded).withPrecisions(precisions);
    }

    public Node toNode() {
        Node node = new Node().put("inputs", Node.of(encoder.schema())).put("encoder", encoder.toNode());
        if (!layers.isEmpty()) {
            node.put(
                    "layers",
                    layers.stream()
                            .map(layer -> new Node().put("columns", layer))
                            .toList());
        }
        return hasErrors()
                ? node.put(
                        "error_columns",
                        Arrays.stream(errorColumns).asLongStream().boxed().toList())
                : node;
    }

    public static MapInputs from(Node node) {
        return new MapInputs(
                Encoder.from(node.node("encoder"), node.node("inputs").as(Schema.class)),
                node.has("layers")
                        ? node.nodes("layers").stream()
                                .map(layer -> layer.texts("columns"))
                                .toList()
                        : List.of(),
                node.has("error_columns") ? node.integers("error_columns") : new int[0]);
    }
}
