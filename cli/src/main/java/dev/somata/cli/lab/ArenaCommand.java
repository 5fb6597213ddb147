package dev.somata.cli.lab;

import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.lab.arena.ArenaExperiment;
import dev.somata.lab.trial.Outcome;
import java.util.function.LongFunction;

final class ArenaCommand extends ExperimentCommand {
    private final int steps = arguments
            .option("--steps N", "The length of each training walk (default: {}).")
            .integer(ArenaExperiment.USUAL_STEPS);

    ArenaCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Find an agent's place from its moves and wall contacts alone.")
                .description(
                        "Maps learn from a walk on a 6x6 grid, and a linear readout names the cell. Then one map's fields are compared across a change of cue and a change of arena.")
                .examples("somata lab arena", "somata lab arena --seeds 5 -o results");
    }

    @Override
    String name() {
        return "arena";
    }

    @Override
    String title() {
        return "The share of steps whose cell is named rightly, and how fields remap";
    }

    @Override
    LongFunction<Outcome> experiment() {
        return seed -> new ArenaExperiment(steps, seed).run(workers());
    }
}
