package dev.somata.map;

/**
 * The two nearest units of each row in a block. A row that is all gaps, or is zero under an angular match, has
 * {@link #NONE} and a distance of NaN. On a map of one unit, the runner-up is the winner.
 *
 * @param sums what the match minimizes, for the winner; {@link Match#distance(double)} turns it into the distance
 */
public record Ranking(int[] winners, int[] runnersUp, float[] sums) {
    public static final int NONE = -1;
}
