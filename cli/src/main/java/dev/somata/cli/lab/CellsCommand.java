package dev.somata.cli.lab;

import dev.somata.cli.frame.ReadingOptions;
import dev.somata.lab.cells.CellsExperiment;
import dev.somata.lab.cells.Trajectory;
import dev.somata.lab.trial.Outcome;
import java.nio.file.Path;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        header = "Learn place, border and grid cells along a path.",
        description = "Each kind is scored as in neuroscience, beside a control whose activity is shifted in time.",
        footer = {"  somata lab cells", "  somata lab cells rat.csv -o results"})
final class CellsCommand extends ExperimentCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "TRAJECTORY",
            description = "A table with the columns t, x and y (default: a simulated walk).")
    private @Nullable Path data;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "The learning steps of each grid cell (default: ${DEFAULT-VALUE}).")
    private int steps = CellsExperiment.USUAL_STEPS;

    @Mixin
    private ReadingOptions reading;

    @Override
    Path[] inputs() {
        return Stream.ofNullable(data).toArray(Path[]::new);
    }

    @Override
    String name() {
        return "cells";
    }

    @Override
    String title() {
        return "The median score of each kind of cell";
    }

    @Override
    LongFunction<Outcome> experiment() {
        Trajectory real = data == null ? null : Trajectory.of(reading.read(this, data));
        return seed -> new CellsExperiment(
                        real != null ? real : Trajectory.simulate(Trajectory.MOST_POINTS, seed), steps, seed)
                .run(workers());
    }
}
