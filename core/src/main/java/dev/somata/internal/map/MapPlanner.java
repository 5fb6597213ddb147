package dev.somata.internal.map;

import static dev.somata.internal.map.MapChoices.or;

import dev.somata.check.DataException;
import dev.somata.internal.check.Internals;
import dev.somata.internal.check.Require;
import dev.somata.internal.compute.Source;
import dev.somata.internal.compute.kernel.EarlyWarmup;
import dev.somata.internal.map.MapChoices.Range;
import dev.somata.internal.map.MapChoices.Size;
import dev.somata.lattice.Lattice;
import dev.somata.lattice.Neighbourhood;
import dev.somata.map.Codebook;
import dev.somata.map.Decay;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rows;
import dev.somata.map.Rule;
import dev.somata.map.Start;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Chooses, from the rows, whatever the user left open, and trains by that plan. */
public record MapPlanner(MapChoices given) {
    /** The rows from which a map's shape and start are taken. */
    private static final int SAMPLE_ROWS = 1024;

    /** A cut Gaussian ends at this many radii. */
    private static final double CUTOFF_RADII = 2;

    public static MapPlanner of(MapTraining training) {
        return new MapPlanner(Internals.get(training, MapChoices.class));
    }

    RowSample sample(Rows rows) {
        return RowBlocks.of(rows)
                .sample(
                        given.start == Start.SAMPLE ? Math.max(SAMPLE_ROWS, given.units(rows.rows())) : SAMPLE_ROWS,
                        given.match(),
                        given.seed());
    }

    public MapPlan plan(Rows rows) {
        if (!(rows.totalWeight() > 0)) {
            throw new DataException(
                    rows.rows() == 0
                            ? "a map needs at least one row"
                            : "every row has weight 0, so there is nothing to learn");
        }

        // The online rule takes a step for every row, whatever it weighs.
        return plan(
                given.rule() == Rule.BATCH ? RowBlocks.of(rows).counted() : rows.rows(),
                () -> PrincipalPlane.of(sample(rows)).roundness());
    }

    /** For this many rows, whose second greatest deviation over their first is the {@code roundness}. */
    MapPlan plan(long rows, DoubleSupplier roundness) {
        Require.that(
                given.rule() == Rule.ONLINE || given.neighbourhood != Neighbourhood.MEXICAN_HAT,
                "the Mexican hat has negative weights, which the batch rule cannot average; use the online rule");
        Lattice lattice = lattice(rows, roundness);
        Start first = given.codebook != null ? null : or(given.start, Start.PCA);
        int count = or(given.epochs, defaultEpochs(lattice, rows));
        long steps = given.rule() == Rule.BATCH ? count : Math.multiplyExact(rows, count);
        return new MapPlan(
                lattice, given.match(), given.rule(), count, annealing(lattice, first, steps), first, given.seed());
    }

    /** The schedules over this many steps. The start is null for a given codebook. */
    public Annealing annealing(Lattice lattice, @Nullable Start first, long steps) {
        Neighbourhood shape = or(given.neighbourhood, defaultNeighbourhood());
        Range radii = or(given.radius, defaultRadius(lattice, first, shape));
        // The online rule has steps to spare for ordering, and ends closer to the rows if most have a small radius.
        Decay narrowing = given.rule() == Rule.ONLINE ? Decay.INVERSE : Decay.EXPONENTIAL;
        return new Annealing(
                shape,
                radii.decaying(given.radiusDecay, narrowing),
                or(given.cutoff, new Range(CUTOFF_RADII * radii.from(), CUTOFF_RADII * radii.to()))
                        .decaying(given.radiusDecay, narrowing),
                or(given.rate, new Range(0.5, 0.01)).decaying(given.rateDecay, Decay.LINEAR),
                steps);
    }

    private Neighbourhood defaultNeighbourhood() {
        if (given.match() == Match.DOT && given.rule() == Rule.ONLINE) {
            return Neighbourhood.GAUSSIAN_DENSITY;
        }
        return given.cutoff != null || given.match() == Match.DOT ? Neighbourhood.CUT_GAUSSIAN : Neighbourhood.GAUSSIAN;
    }

    private Lattice lattice(long rows, DoubleSupplier roundness) {
        Lattice like = given.codebook != null ? given.codebook.lattice() : Lattice.rect(1, 1);
        Lattice.Kind cells = or(given.kind, like.kind());
        Lattice.Wrap edges = or(given.wrap, like.wrap());
        if (given.codebook != null) {
            Require.that(
                    given.size == null
                            || given.size.rows() == 0
                            || given.size.equals(new Size(like.rows(), like.columns())),
                    "the starting codebook is " + like.rows() + "x" + like.columns() + ", so the grid must be too");
            return new Lattice(cells, like.rows(), like.columns(), edges);
        }
        if (given.size != null && given.size.rows() > 0) {
            return new Lattice(cells, given.size.rows(), given.size.columns(), edges);
        }
        // The sides are in the ratio of the data's two greatest deviations.
        int units = given.units(rows);
        double across = Math.sqrt(units * roundness.getAsDouble());
        boolean even = cells == Lattice.Kind.HEX && edges == Lattice.Wrap.TORUS;
        int latticeRows = even ? 2 * (int) Math.max(1, Math.round(across / 2)) : (int) Math.max(1, Math.round(across));
        return new Lattice(cells, latticeRows, (int) Math.max(1, Math.round((double) units / latticeRows)), edges);
    }

    /** A batch map still improves after 30 epochs unless it is tiny; many rows make that costly, and matter less. */
    private int defaultEpochs(Lattice lattice, long rows) {
        if (given.rule() == Rule.BATCH) {
            return rows < 1000 ? 30 : (int) Math.max(15, Math.min(60, 2_500_000 / rows));
        }
        return (int) Math.max(2, Math.ceil(Math.max(20_000, 500.0 * lattice.units()) / (double) rows));
    }

    /** A random start needs half the side to unfold without twists, a flat sheet less, and a given codebook least. */
    private static Range defaultRadius(Lattice lattice, @Nullable Start start, Neighbourhood shape) {
        double side = Math.max(lattice.rows(), lattice.columns());
        double last = Math.max(0.3, Math.min(0.8, side / 10));
        double first = start == null ? Math.min(2, side / 4) : start == Start.PCA ? side / 4 : side / 2;
        // These end at their radius, so they need a greater one to couple as many units as a Gaussian does.
        double stretch = switch (shape) {
            case GAUSSIAN, CUT_GAUSSIAN, GAUSSIAN_DENSITY -> 1;
            case BUBBLE -> 1.5;
            case TRIANGLE, MEXICAN_HAT -> 2.5;
        };
        return new Range(Math.max(first, stretch * last), stretch * last);
    }

    /** Refuses, before any rows are read, a map that would not fit the heap. */
    public void requireRoom(long rows, int dimensions, Workers workers) {
        // Three copies of the prototypes, two for smoothing, and the sums that are being made or wait to be merged.
        int copies = 5 + Math.min(Source.blocksFor(rows), 2 * workers.threads() + 1);
        int units = given.units(rows);
        Require.memory(
                (double) Double.BYTES * copies * units * (dimensions + 1.0),
                "a map of " + units + " units on " + dimensions + " columns",
                "use a smaller grid or fewer columns, or give java more with -Xmx");
    }

    /** Announces a table of this size, so that the kernels are ready when its rows are. */
    public void expect(long rows, int columns) {
        if (given.rule() == Rule.BATCH && given.match() != Match.MANHATTAN) {
            EarlyWarmup.forBatchMap((double) rows * columns * given.units(rows) * MapChoices.or(given.epochs, 10));
        }
    }

    /** Trains, and returns the codebook with the settings that were chosen and the error by epoch. */
    public TrainedMap run(Rows rows, Workers workers, Progress progress) {
        MapPlan plan = plan(rows);
        requireRoom(rows.rows(), rows.dimensions(), workers);
        if (plan.rule() == Rule.BATCH && given.rate != null) {
            progress.notice("the batch rule has no learning rate, so the one given is not used");
        }
        double[][] first = given.codebook != null
                ? given.codebook.prototypes()
                : Starts.of(Objects.requireNonNull(plan.start()), plan.lattice(), sample(rows), plan.seed());
        Require.that(
                first[0].length == rows.dimensions(),
                "the starting codebook has " + first[0].length + " columns, but the rows have " + rows.dimensions());
        return plan.run(Codebook.of(plan.lattice(), plan.match(), first), rows, workers, progress);
    }
}
