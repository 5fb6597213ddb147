package dev.somata.internal.model;

import dev.somata.internal.format.Node;
import dev.somata.internal.map.TrainedMap;
import dev.somata.map.Codebook;
import dev.somata.map.Rows;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.run.Workers;
import org.jspecify.annotations.Nullable;

/**
 * A supervised model's map, judged as a map on a sample of the training rows, in the space of the learned metric.
 *
 * @param training the settings and the error by epoch; null if the map was given ready made
 */
public record MapReport(
        @Nullable TrainedMap training, double quantizationError, double topographicError, Health health) {
    public static MapReport of(Codebook codebook, @Nullable TrainedMap training, Rows rows, Workers workers) {
        Quality quality = Quality.of(codebook, rows, workers);
        return new MapReport(
                training, quality.quantizationError(), quality.topographicError(), Health.of(codebook, rows, workers));
    }

    public Node toNode() {
        Node node =
                Node.of(health).put("quantization_error", quantizationError).put("topographic_error", topographicError);
        return training == null ? node : node.put("training", training.toNode());
    }

    public static MapReport from(Node node, Codebook codebook) {
        return new MapReport(
                node.has("training") ? TrainedMap.from(node.node("training"), codebook) : null,
                node.number("quantization_error"),
                node.number("topographic_error"),
                node.as(Health.class));
    }
}
