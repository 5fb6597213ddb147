package dev.somata.lab.trial;

import dev.somata.predictor.Confusion;
import java.util.List;
import java.util.Map;

/** What an experiment wants drawn. It holds numbers and words, and leaves the drawing to whoever shows it. */
public sealed interface Picture {
    String title();

    String caption();

    /** Coloured grids, such as rate maps, so many in a row. Those of one row may share a scale. */
    record Grids(String title, String caption, int across, boolean rowsShareScale, List<Grid> grids)
            implements Picture {}

    /** The values are {@code [row][column]}, with the first row at the bottom, and NaN where there is nothing. */
    record Grid(String title, double[][] values) {}

    record Lines(String title, String caption, String xLabel, String yLabel, boolean logarithmic, List<Line> lines)
            implements Picture {}

    /** A line of one point is a dot. */
    record Line(String name, double[] xs, double[] ys) {}

    record Confusions(String title, String caption, Map<String, Confusion> byTitle) implements Picture {}
}
