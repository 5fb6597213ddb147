package dev.somata.internal.format;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The migration of a model file's contents from format version 1 to the present one. */
final class Version1 {
    private static final Map<String, String> RENAMED = Map.of(
            "curve",
            "transform",
            "line",
            "linear_fallback",
            "line_errors",
            "linear_errors",
            "straight_line",
            "linear_regression",
            "straight_line_classes",
            "linear_regression_classes",
            "feed",
            "latest_steps",
            "territories",
            "unit_statistics");

    private Version1() {}

    static Node migrated(Node file) {
        return (Node) migrated((Object) file);
    }

    private static Object migrated(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(item -> migrated(item)).toList();
        }
        if (!(value instanceof Node old)) {
            return value;
        }
        Node node = new Node();
        old.entries().forEach((key, child) -> node.set(RENAMED.getOrDefault(key, key), migrated(child)));
        Version1Sequences.migrate(node);
        if (node.has("sharpness")) {
            addLink(node.node("readout"), node.number("sharpness"));
            if (node.has("linear_fallback")) {
                addLink(node.node("linear_fallback"), 1);
            }
            addReferenceMap(node);
            node.put("trials", List.of());
            Node even = new Node().put("predictions", List.of()).put("scales", List.of());
            node.node("intervals")
                    .put(
                            "scales",
                            Collections.nCopies(
                                    node.node("readout").nodes("outputs").size(), even));
        }
        if (node.has("learner")) {
            node.put("learner", Version1Checkpoint.migrated(node.node("learner")));
        }
        return node;
    }

    private static void addLink(Node readout, double inverseTemperature) {
        readout.put(
                "link",
                new Node().put("outputs", readout.nodes("outputs")).put("inverse_temperature", inverseTemperature));
    }

    /** The first term was always the map, and had weights of zero in a linear model. */
    private static void addReferenceMap(Node model) {
        Node readout = model.node("readout");
        List<Node> terms = readout.nodes("terms");
        double[][] weights = readout.array("weights").rows();
        int size = terms.size() == 2 ? weights[0].length - 1 - terms.get(1).integers("dimensions").length : 0;
        if (size == 0
                || Arrays.stream(weights)
                        .anyMatch(own -> Arrays.stream(own, 0, size).anyMatch(weight -> weight != 0))) {
            model.put("reference_term", 0);
            return;
        }
        model.put("reference_map", terms.get(0));
        readout.put("terms", terms.subList(1, 2))
                .put("ridges", List.of(readout.numbers("ridges")[1]))
                .put(
                        "weights",
                        Arrays.stream(weights)
                                .map(own -> Arrays.copyOfRange(own, size, own.length))
                                .toArray(double[][]::new));
    }
}
