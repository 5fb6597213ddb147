package dev.somata.sequence;

import dev.somata.predictor.Confusion;
import dev.somata.predictor.Errors;
import dev.somata.store.Node;
import org.jspecify.annotations.Nullable;

/**
 * A forecast's errors beside those of the simplest forecasts, on the same rows. For a class, a miss counts 1, so the mean
 * absolute error is the share of misses.
 *
 * @param lastValue the errors of repeating the last value; null at horizon 0
 * @param lastSeason the errors of repeating the last season; null if there is no season
 * @param confusion for a class
 */
public record Skill(
        Errors model,
        @Nullable Errors lastValue,
        @Nullable Errors lastSeason,
        @Nullable Confusion confusion) {
    public Node toNode() {
        Node node = model.toNode();
        if (confusion != null) {
            node.putAll(confusion.toNode());
        }
        if (lastValue != null) {
            node.put("last_value", lastValue.toNode());
        }
        return lastSeason == null ? node : node.put("last_season", lastSeason.toNode());
    }

    public static Skill from(Node node) {
        return new Skill(
                Errors.from(node),
                node.has("last_value") ? Errors.from(node.node("last_value")) : null,
                node.has("last_season") ? Errors.from(node.node("last_season")) : null,
                node.has("accuracy") ? Confusion.from(node) : null);
    }
}
