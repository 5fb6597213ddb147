package dev.somata.lab.hand;

import dev.somata.Regressor;
import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.lab.cells.Bins;
import dev.somata.lab.trial.Check;
import dev.somata.lab.trial.Correlation;
import dev.somata.lab.trial.Entrants;
import dev.somata.lab.trial.Experiment;
import dev.somata.lab.trial.Outcome;
import dev.somata.lab.trial.Picture;
import dev.somata.lab.trial.Recording;
import dev.somata.lab.trial.Spread;
import dev.somata.lab.trial.Trial;
import dev.somata.lab.world.Point;
import dev.somata.lattice.Lattice;
import dev.somata.output.OutputFunction;
import dev.somata.predictor.Errors;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A hand presses some of its digits on random surfaces, and a map learns from the presses in which none slips. Each digit has
 * inputs of its own, so nothing tells the map that two digits feel the same surface except that they do so together. Then each
 * digit touches new surfaces alone.
 *
 * @param presses how many surfaces the hand tries
 */
public record SurfaceExperiment(int presses) implements Experiment {
    public static final int USUAL_PRESSES = 20_000;
    public static final String CELLS = "surface cells";
    public static final String TILT = "tilt error, other digits";
    public static final String DEPTH = "depth error, other digits";
    public static final String REWARD = "tilt error, against no reward";
    public static final String ALONE = "one digit at a time";

    private static final Lattice LATTICE = Lattice.rect(12, 12);
    private static final List<Digit> DIGITS = List.of(Digit.values());
    private static final List<String> SENSES =
            DIGITS.stream().flatMap(digit -> digit.senses().stream()).toList();
    private static final String STABLE = "stable";
    private static final int PROBES = 1500;
    private static final int SAVED = 300;
    private static final int SHOWN = 3;

    /** The width of a unit's tuning, in radians. */
    private static final OutputFunction TUNING = OutputFunction.gaussian(0.15);

    /** A surface cell's tunings through any two digits correlate at least so well. */
    private static final double ALIKE = 0.7;

    public SurfaceExperiment {
        Check.between("--presses", presses, 1000, 500_000);
    }

    @Override
    public Outcome run(Trial trial) {
        SplittableRandom random = trial.random();
        List<Surface> tried =
                Stream.generate(() -> Surface.random(random)).limit(presses).toList();
        Table grasps = press(
                tried,
                () -> DIGITS.stream().filter(digit -> random.nextBoolean()).toList(),
                random);
        Table pokes = press(tried, () -> List.of(DIGITS.get(random.nextInt(DIGITS.size()))), random);
        SomTrainer any = trial.map(LATTICE).inputs(SENSES).epochs(30), rewarded = any.weight(STABLE);
        Entrants<Som> maps = trial.maps(rewarded, grasps).and(ALONE, rewarded.fit(pokes));

        List<Surface> probes = Stream.generate(() -> Surface.random(random))
                .filter(surface -> DIGITS.stream()
                        .allMatch(digit -> digit.press(surface, random).isStable()))
                .limit(2 * PROBES)
                .toList();
        Table lessons = press(probes.subList(0, PROBES), () -> List.of(Digit.INDEX), random);
        List<Table> alone = DIGITS.stream()
                .map(digit -> press(probes.subList(PROBES, 2 * PROBES), () -> List.of(digit), random))
                .toList();
        Entrants<List<Integer>> cells = maps.map(map -> surfaceCells(map, alone, trial));
        Entrants<Transfer> transfers = maps.map(map -> Transfer.of(map, lessons, alone, trial));
        Table thumb = alone.get(0).slice(0, SAVED);
        return new Outcome()
                .higher(CELLS, cells.map(units -> (double) units.size()))
                .lower(TILT, transfers.map(Transfer::tilt))
                .lower(DEPTH, transfers.map(Transfer::depth))
                .lower(
                        REWARD,
                        Entrants.of(
                                        "slips learned too",
                                        Transfer.of(any.fit(grasps), lessons, alone, trial)
                                                .tilt())
                                .and(Trial.TRAINED, transfers.trained().tilt()))
                .keep("presses", grasps)
                .keep("thumb", thumb.beside(maps.trained().activities(thumb, TUNING, trial.workers())))
                .keep("map", maps.trained())
                .keep("readout", transfers.trained().readout)
                .keep("tuning", picture(maps.trained(), cells.trained(), alone, trial));
    }

    /** A row for each surface: each digit's senses, whether the press was stable, and the surface, which no map sees. */
    private static Table press(List<Surface> surfaces, Supplier<List<Digit>> choice, SplittableRandom random) {
        Recording presses = new Recording().numbers(SENSES).numbers(STABLE).numbers(Surface.COLUMNS);
        for (Surface surface : surfaces) {
            List<Digit> pressing = choice.get();
            List<Digit.Touch> touches = DIGITS.stream()
                    .map(digit -> pressing.contains(digit) ? digit.press(surface, random) : Digit.Touch.NONE)
                    .toList();
            boolean stable = touches.stream().anyMatch(Digit.Touch::isStable)
                    && touches.stream().noneMatch(Digit.Touch::slips);
            presses.add(
                    touches.stream()
                            .flatMapToDouble(touch -> Arrays.stream(touch.senses()))
                            .toArray(),
                    stable ? 1 : 0,
                    surface.depth(),
                    surface.pitch(),
                    surface.roll());
        }
        return presses.table();
    }

    /** For each digit, {@code [unit][surface]}. */
    private static List<double[][]> tunings(Som map, List<Table> alone, Trial trial) {
        return alone.stream()
                .map(touches -> map.activities(touches, TUNING, trial.workers()).toColumns())
                .toList();
    }

    /** The units that each digit can drive to half their peak, and whose tuning is alike through every two digits. */
    private static List<Integer> surfaceCells(Som map, List<Table> alone, Trial trial) {
        List<double[][]> tunings = tunings(map, alone, trial);
        return IntStream.range(0, LATTICE.units())
                .filter(unit -> tunings.stream()
                        .allMatch(one -> Arrays.stream(one[unit]).anyMatch(activity -> activity > 0.5)
                                && tunings.stream()
                                        .allMatch(other -> new Correlation()
                                                        .add(one[unit], other[unit])
                                                        .value()
                                                >= ALIKE)))
                .boxed()
                .toList();
    }

    /** A readout that learned the surface from the index finger, and its mean errors through the other digits, in degrees and centimetres. */
    private record Transfer(Regressor readout, double tilt, double depth) {
        static Transfer of(Som map, Table lessons, List<Table> alone, Trial trial) {
            Table learned = map.activities(lessons, TUNING, trial.workers());
            Regressor readout = trial.linearReadout(learned.names())
                    .ridge(0.1)
                    .fit(learned.beside(lessons.select(Surface.COLUMNS)), Surface.COLUMNS);
            List<List<Errors.Target>> errors = alone.stream()
                    .filter(touches ->
                            Double.isNaN(touches.numbers(Digit.INDEX.senses().get(0))[0]))
                    .map(touches -> readout.evaluate(map.activities(touches, TUNING, trial.workers())
                                    .beside(touches.select(Surface.COLUMNS)))
                            .targets())
                    .toList();
            return new Transfer(
                    readout,
                    Spread.of(errors.stream()
                                    .flatMap(digit -> digit.stream().skip(1))
                                    .mapToDouble(Errors.Target::mae))
                            .mean(),
                    Spread.of(errors.stream().mapToDouble(digit -> digit.get(0).mae()))
                            .mean());
        }
    }

    private static Picture picture(Som map, List<Integer> cells, List<Table> alone, Trial trial) {
        List<Point> tilts = Arrays.stream(
                        alone.get(0).select(List.of("roll", "pitch")).toRows())
                .map(tilt -> new Point(-tilt[0], tilt[1]))
                .toList();
        Bins bins = new Bins(
                tilts,
                new Point(-Surface.STEEPEST, -Surface.STEEPEST),
                new Point(Surface.STEEPEST, Surface.STEEPEST),
                14);
        List<double[][]> tunings = tunings(map, alone, trial);
        int shown = Math.min(SHOWN, cells.size());
        List<Picture.Grid> grids = IntStream.range(0, shown)
                .mapToObj(place -> cells.get((2 * place + 1) * cells.size() / (2 * shown)))
                .flatMap(unit -> IntStream.range(0, DIGITS.size())
                        .mapToObj(d -> new Picture.Grid(
                                unit + ": " + DIGITS.get(d),
                                bins.rateMap(tunings.get(d)[unit]).rates())))
                .toList();
        return new Picture.Grids(
                "Surface cells answer to one tilt through every digit",
                "A row for each unit. Upward, the surface rises ahead of the hand; to the right, it rises to the right. Tilts reach 25 degrees, and grey ones give some digit no hold.",
                DIGITS.size(),
                true,
                grids);
    }
}
