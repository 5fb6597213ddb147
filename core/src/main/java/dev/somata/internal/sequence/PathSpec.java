package dev.somata.internal.sequence;

import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import java.util.List;

/**
 * What a forecaster of whole paths reads and gives. Its readout has an output for each target and step, which corrects
 * the baseline in units of that target's window. Immutable.
 *
 * @param targets how many of the leading channels are targets
 * @param steps the length of the path
 * @param seasons in steps, the shortest first
 * @param reach the most values in a window
 * @param shortest a window with fewer values gets its smoothed level as the forecast
 */
public record PathSpec(int targets, int steps, List<Integer> seasons, int reach, int shortest, Baseline baseline) {
    public static final int MOST_STEPS = 1000;

    public PathSpec {
        seasons = List.copyOf(seasons);
        checkSteps(steps);
        Require.that(targets > 0 && reach > 0 && reach <= Lag.LONGEST, "a window must have values");
        Require.that(seasons.stream().allMatch(season -> season > 1 && season <= Lag.LONGEST), "a season is too short");
    }

    public static int checkSteps(int steps) {
        return Require.within("steps", steps, 1, MOST_STEPS);
    }

    /** The shortest season, or 0. */
    public int season() {
        return seasons.isEmpty() ? 0 : seasons.get(0);
    }

    int outputs() {
        return targets * steps;
    }

    PathSpec with(Baseline other) {
        return new PathSpec(targets, steps, seasons, reach, shortest, other);
    }

    /** The fitted step whose correction a step takes: beyond the path, the last season's are repeated. */
    int fittedStep(int step) {
        int period = season() > 0 && season() <= steps ? season() : 1;
        return step <= steps ? step : steps - Math.floorMod(steps - step, period);
    }

    String shortSeriesNotice(long count, int sequences) {
        return count + " of " + sequences + " series " + (count == 1 ? "has" : "have") + " fewer than " + shortest
                + " steps, too few for the model; the forecast there is the smoothed level";
    }

    Node toNode() {
        return new Node()
                .put("targets", targets)
                .put("steps", steps)
                .put("seasons", seasons)
                .put("reach", reach)
                .put("shortest", shortest)
                .put("baseline", baseline);
    }

    static PathSpec from(Node node) {
        return new PathSpec(
                node.integer("targets"),
                node.integer("steps"),
                node.integerList("seasons"),
                node.integer("reach"),
                node.integer("shortest"),
                node.choice("baseline", Baseline.class));
    }
}
