package dev.somata.lab.arena;

import dev.somata.SequenceMap;
import dev.somata.lab.cells.Bins;
import dev.somata.lab.cells.CellsExperiment;
import dev.somata.lab.cells.FieldChange;
import dev.somata.lab.cells.RateMap;
import dev.somata.lab.trial.Entrants;
import dev.somata.lab.trial.Outcome;
import dev.somata.lab.trial.Picture;
import dev.somata.lab.trial.Recording;
import dev.somata.lab.trial.Trial;
import dev.somata.lab.world.Body;
import dev.somata.lab.world.Outline;
import dev.somata.lab.world.Trajectory;
import dev.somata.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * One map learns three arenas in short visits, and its units' fields are compared on fresh walks. No input names the arena: they
 * differ only in how their walls bend the whiskers. In rate remapping the fields stay and the rates change; in global remapping
 * the fields move.
 *
 * @param steps the length of each fresh walk
 */
public record Remapping(int steps) {
    public static final String STABLE = "same arena: field correlation";
    public static final String KEPT = "soft walls: field correlation";
    public static final String RATES = "soft walls: rate overlap";
    public static final String MOVED = "round arena: field correlation";

    private static final int VISIT = 200;
    private static final int BINS = 20;
    private static final int SHOWN = 3;

    private static final Arena SQUARE = new Arena("square", Outline.box(1, 1), 1);
    private static final Arena SOFT = new Arena("soft walls", Outline.box(1, 1), 0.6);
    private static final Arena ROUND = new Arena("round", Outline.regular(24), 1);
    private static final List<Arena> ARENAS = List.of(SQUARE, SOFT, ROUND);

    private record Arena(String name, Outline walls, double stiffness) {
        /** Each entrant's rate maps on a fresh walk. */
        Entrants<List<RateMap>> fields(Entrants<SequenceMap> maps, int steps, Trial trial) {
            Trajectory path = Trajectory.simulate(walls, steps, trial.random());
            Table walk = Body.SLIDING.sense(path, stiffness, 0, trial.random());
            Bins bins = Bins.along(path, BINS);
            return maps.map(map ->
                    Bins.wins(
                                    trial.winners(map.behind(), map.rows(walk)),
                                    map.behind().lattice().units())
                            .stream()
                            .map(bins::rateMap)
                            .toList());
        }
    }

    Outcome addTo(Outcome outcome, Trial trial) {
        Table visits = visits(trial.random());
        Entrants<SequenceMap> maps =
                trial.sequenceMaps(CellsExperiment.LATTICE, CellsExperiment.MEMORY, Body.SLIDING.senses(), visits);
        Entrants<List<RateMap>> first = SQUARE.fields(maps, steps, trial), again = SQUARE.fields(maps, steps, trial);
        Entrants<List<RateMap>> soft = SOFT.fields(maps, steps, trial), round = ROUND.fields(maps, steps, trial);
        Entrants<FieldChange> same = first.with(again, FieldChange::between),
                softer = first.with(soft, FieldChange::between);
        return outcome.describe(STABLE, same.map(FieldChange::correlation))
                .describe("same arena: rate overlap", same.map(FieldChange::overlap))
                .higher(KEPT, softer.map(FieldChange::correlation))
                .lower(RATES, softer.map(FieldChange::overlap))
                .lower(MOVED, first.with(round, FieldChange::between).map(FieldChange::correlation))
                .keep("visits", visits)
                .keep("visits map", maps.trained())
                .keep("rate maps", picture(List.of(first.trained(), soft.trained(), round.trained())));
    }

    /** Short visits in turn, lest the map forget one arena while it learns another. */
    private Table visits(SplittableRandom random) {
        Recording visits = new Recording()
                .numbers(Body.SLIDING.senses())
                .numbers(Trial.WALK)
                .numbers(Trajectory.POSITION)
                .text("arena", ARENAS.stream().map(Arena::name).toList());
        for (int visit = 0; visit < steps / VISIT; visit++) {
            Arena arena = ARENAS.get(visit % ARENAS.size());
            Trajectory path = Trajectory.simulate(arena.walls, VISIT, random);
            for (double[] row :
                    Body.SLIDING.sense(path, arena.stiffness, visit, random).toRows()) {
                visits.add(row, visit % ARENAS.size());
            }
        }
        return visits.table();
    }

    private static Picture picture(List<List<RateMap>> byArena) {
        int[] active = IntStream.range(0, byArena.get(0).size())
                .filter(unit -> byArena.stream().allMatch(fields -> FieldChange.isActive(fields, unit)))
                .toArray();
        int shown = Math.min(SHOWN, active.length);
        List<Picture.Grid> grids = IntStream.range(0, shown)
                .mapToObj(place -> active[(2 * place + 1) * active.length / (2 * shown)])
                .flatMap(unit -> IntStream.range(0, ARENAS.size())
                        .mapToObj(a -> new Picture.Grid(
                                String.format(
                                        Locale.ROOT,
                                        "%s: wins %.1f%%",
                                        ARENAS.get(a).name,
                                        100 * byArena.get(a).get(unit).mean()),
                                byArena.get(a).get(unit).rates())))
                .toList();
        return new Picture.Grids(
                "Fields when the walls change",
                "A row for each unit, taken evenly from those that are active in all three arenas.",
                ARENAS.size(),
                true,
                grids);
    }
}
