package dev.somata.quality;

import dev.somata.internal.map.RowBlocks;
import dev.somata.internal.map.RowSample;
import dev.somata.map.Codebook;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rows;
import dev.somata.map.Start;
import dev.somata.quality.Health.Verdict;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Judges a map against what its data allows. A measure must first look bad in itself. Only then is a yardstick trained,
 * on a sample, and the map fails if it is also far worse than that: k-means with as many centres for how rows are
 * shared, and a map of the same lattice, unfolded slowly from a flat start, for its shape.
 */
final class Diagnosis {
    /** Data no rounder than this is a line, and has no second direction to lose. */
    static final double LINE = 0.02;

    /** Rows that are this many times longer or shorter than 1 upset the online rule of a similarity map. */
    private static final double FAR_FROM_ONE = 30;

    private static final int ROWS_PER_UNIT = 8;
    private static final int FEWEST_ROWS = 2048;
    private static final int FEWEST_NEW_ROWS = 20;
    private static final int YARDSTICK_EPOCHS = 12;
    private static final int K_MEANS_EPOCHS = 3;

    private final Codebook codebook;
    private final Rows rows;
    private final boolean newRows;
    private final Workers workers;
    private final int sampleRows;
    private final HealthSample judged;
    private final HealthMeasures map;
    private @Nullable HealthMeasures yardstick;
    private @Nullable HealthMeasures kMeans;

    Diagnosis(Codebook codebook, Rows rows, boolean newRows, Workers workers) {
        this.newRows = newRows;
        this.codebook = codebook;
        this.rows = rows;
        this.workers = workers;
        this.sampleRows = Math.max(FEWEST_ROWS, ROWS_PER_UNIT * codebook.units());
        this.judged = new HealthSample(rows, sampleRows, codebook.match(), 1, workers);
        this.map = HealthMeasures.of(codebook, judged);
    }

    /** In this order, because a collapsed or pinched map is also dominated, and any of them may be tangled. */
    Health health() {
        // In a smooth map too small for its data, the rim wins every row. That is a collapse, not a few strong units.
        boolean dominated = isDominated();
        double leastShare = dominated && map.topographicError() < 0.1 ? 0.8 : map.spread() < 0.5 ? 0.6 : 0;
        if (leastShare > 0 && map.spread() < leastShare * yardstick().spread()) {
            return new Health(
                    Verdict.COLLAPSED,
                    text(
                            "the prototypes have %.0f%% of the rows' spread, where the data allows %.0f%%",
                            100 * map.spread(), 100 * yardstick().spread()),
                    "the neighbourhood stays too wide: lower the last radius to 1 or less");
        }
        if (map.roundness() < 0.3 && map.roundness() < 0.4 * yardstick().roundness()) {
            return new Health(
                    Verdict.PINCHED,
                    text(
                            "the prototypes keep %.0f%% of the rows' second direction, where the data allows %.0f%%",
                            100 * map.roundness(), 100 * yardstick().roundness()),
                    "the map has not opened sideways: lower the last radius, or train for more epochs from the pca start");
        }
        if (dominated) {
            return new Health(
                    Verdict.DOMINATED,
                    text(
                            "in effect %.0f of %d units share the rows, where k-means uses %.0f",
                            map.activeUnits(), codebook.units(), kMeans().activeUnits()),
                    normalization()
                            + "the neighbourhood is too weak to draw most units into the data: begin with a radius of half the map's side, or use the pca or sample start");
        }

        String untangle =
                "the neighbourhood starts too short to order the map: begin with a radius of half the map's side, end near 1, and use the pca start";
        double allowed = map.topographicError() > 0.2 ? allowedTopographicError() : 1;
        if (map.topographicError() > 0.15 + 1.1 * allowed) {
            return new Health(
                    Verdict.TANGLED,
                    text(
                            "the two nearest units are apart for %.0f%% of rows, where the data allows %.0f%%",
                            100 * map.topographicError(), 100 * allowed),
                    normalization() + untangle);
        }

        if (!map.leavesPlane()
                && map.folded() > 0.1
                && map.folded() > 0.1 + yardstick().folded()) {
            return new Health(
                    Verdict.TANGLED,
                    text(
                            "%.0f%% of the sheet lies folded over, where the data allows %.0f%%",
                            100 * map.folded(), 100 * yardstick().folded()),
                    normalization() + untangle);
        }
        return new Health(
                Verdict.HEALTHY,
                text(
                        "the prototypes have %.0f%% of the rows' spread, and in effect %.0f of %d units share the rows",
                        100 * map.spread(), map.activeUnits(), codebook.units()),
                "");
    }

    /** A Hebbian step grows with the row, so short rows hardly move a prototype of length 1, and long ones overwrite it. */
    private String normalization() {
        if (codebook.match() != Match.DOT) {
            return "";
        }
        double[] origin = new double[codebook.dimensions()];
        double length = Arrays.stream(
                        RowBlocks.of(rows).pick(FEWEST_ROWS, Match.DOT, 1).rows())
                .mapToDouble(row -> Match.EUCLIDEAN.distance(row, origin))
                .average()
                .orElse(1);
        return length > 1 / FAR_FROM_ONE && length < FAR_FROM_ONE
                ? ""
                : text(
                        "under the online rule, rows of length %.2g are badly normalized: scale them to about 1, or use the batch rule; or else ",
                        length);
    }

    /** Trained on other rows than it is measured on, where there are enough, because a small sample flatters its own map. */
    private HealthMeasures yardstick() {
        if (yardstick == null) {
            Rows others = rows.subset(sampleRows, codebook.match(), 2);
            yardstick =
                    HealthMeasures.of(alike().epochs(YARDSTICK_EPOCHS).train(others, workers, Progress.SILENT), judged);
        }
        return yardstick;
    }

    /** For new rows, the yardstick learns from every other row of the sample and is measured on the rest. */
    private double allowedTopographicError() {
        if (!newRows) {
            return yardstick().topographicError();
        }
        RowSample sample = RowBlocks.of(rows).sample(2 * sampleRows, codebook.match(), 1);
        if (sample.size() < FEWEST_NEW_ROWS) {
            return 1;
        }
        Codebook half =
                alike().epochs(YARDSTICK_EPOCHS).train(sample.everyOther(0).toRows(), workers, Progress.SILENT);
        return Quality.Errors.of(half, sample.everyOther(1).toRows(), workers).topographic();
    }

    private boolean isDominated() {
        double active = map.activeUnits();
        return active < 0.25 * codebook.units()
                && active < 0.25 * kMeans().activeUnits()
                && active < 0.5 * yardstick().activeUnits();
    }

    private HealthMeasures kMeans() {
        if (kMeans == null) {
            MapTraining lloyd = alike().start(Start.SAMPLE).radius(0, 0).epochs(K_MEANS_EPOCHS);
            kMeans = HealthMeasures.of(lloyd.train(judged.rows(), workers, Progress.SILENT), judged);
        }
        return kMeans;
    }

    private MapTraining alike() {
        return MapTraining.defaults().lattice(codebook.lattice()).match(codebook.match());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String text(String format, Object... values) {
        // No locale formats as the root locale does, without the time that loading locale data takes.
        return String.format((Locale) null, format, values);
    }
}
