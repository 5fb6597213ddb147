package dev.somata.lab.trial;

/**
 * One figure of an experiment.
 *
 * @param task what was measured, such as a world or a set of shapes
 * @param entrant what achieved it, such as a kind of map, or chance
 */
public record Score(String task, String entrant, double value) {
    public static final String CHANCE = "chance";
    public static final String PLAIN = "plain map";
    public static final String MERGE = "merge map";
}
