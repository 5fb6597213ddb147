package dev.somata.inverse;

import java.util.List;

/**
 * What the columns of a table of goals say. Each has the name of one of the model's.
 *
 * @param targets the targets that it has; the others are free
 * @param held the inputs that stay at their cell
 * @param starts the inputs that start at their cell
 */
public record GoalColumns(List<String> targets, List<String> held, List<String> starts) {
    public GoalColumns {
        targets = List.copyOf(targets);
        held = List.copyOf(held);
        starts = List.copyOf(starts);
    }
}
