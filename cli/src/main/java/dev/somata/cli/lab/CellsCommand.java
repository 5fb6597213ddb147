package dev.somata.cli.lab;

import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.lab.cells.CellsExperiment;
import dev.somata.lab.cells.Trajectory;
import dev.somata.lab.trial.Outcome;
import java.nio.file.Path;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class CellsCommand extends ExperimentCommand {
    private final @Nullable Path data = arguments
            .operand("TRAJECTORY", "A table with the columns t, x and y (default: a simulated walk).")
            .path();

    private final int steps = arguments
            .option("--steps N", "The learning steps of each grid cell (default: {}).")
            .integer(CellsExperiment.USUAL_STEPS);

    private final ReadingOptions reading = new ReadingOptions(arguments);

    CellsCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Learn place, border and grid cells along a path.")
                .description(
                        "Each kind is scored as in neuroscience, beside a control whose activity is shifted in time.")
                .examples("somata lab cells", "somata lab cells rat.csv -o results");
    }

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
