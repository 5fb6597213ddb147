package dev.somata.io.onnx;

import static dev.somata.io.onnx.Graph.attribute;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A tensor in a graph, usually {@code [rows, columns]}. Each method adds a node, and broadcasts as NumPy does. Runtimes
 * differ in what their minimum and maximum make of NaN, so gaps are masked before any arithmetic.
 */
record Value(Graph graph, String name) {
    Value apply(String operator, Value... others) {
        return graph.node(
                operator, Stream.concat(Stream.of(this), Stream.of(others)).toList());
    }

    Value plus(Value other) {
        return apply("Add", other);
    }

    Value minus(Value other) {
        return apply("Sub", other);
    }

    Value times(Value other) {
        return apply("Mul", other);
    }

    Value over(Value other) {
        return apply("Div", other);
    }

    Value squared() {
        return times(this);
    }

    Value between(Value low, Value high) {
        return apply("Max", low).apply("Min", high);
    }

    Value betweenZeroAndOne() {
        return between(graph.scalar(0), graph.scalar(1));
    }

    /** For a condition: {@code yes} where it holds, and {@code no} elsewhere. */
    Value choose(Value yes, Value no) {
        return apply("Where", yes, no);
    }

    Value as(DataType type) {
        return graph.node("Cast", List.of(this), attribute("to", type.getNumber()));
    }

    Value columns(int... indexes) {
        return graph.node("Gather", List.of(this, graph.indexes(indexes)), attribute("axis", 1));
    }

    /** The columns as a sequence for {@link Graph#sum}: {@code [column][row][1]}. */
    Value eachColumn() {
        return apply("Transpose").apply("Unsqueeze", graph.indexes(2));
    }

    Value rowSum() {
        return apply("ReduceSum", graph.indexes(1));
    }

    Value rowMin() {
        return graph.node("ReduceMin", List.of(this), attribute("axes", IntStream.of(1)));
    }

    Value rowMax() {
        return graph.node("ReduceMax", List.of(this), attribute("axes", IntStream.of(1)));
    }

    /** The first column that has each row's least value. */
    Value placeOfMin() {
        return graph.node("ArgMin", List.of(this), attribute("axis", 1));
    }

    /** Zeros for as many rows as this has. */
    Value zeros(int width) {
        return columns(0).times(graph.vector(new double[width]));
    }

    /** The index that each text has in {@code indexes}, or -1. */
    Value lookUp(Map<String, Integer> indexes) {
        return graph.node(
                "LabelEncoder",
                List.of(this),
                attribute("keys_strings", List.copyOf(indexes.keySet())),
                attribute("values_int64s", indexes.values().stream().mapToInt(index -> index)),
                attribute("default_int64", -1));
    }

    /** The level at each index. */
    Value levelIn(List<String> levels) {
        return graph.node(
                "LabelEncoder",
                List.of(this),
                attribute("keys_int64s", IntStream.range(0, levels.size())),
                attribute("values_strings", levels));
    }
}
