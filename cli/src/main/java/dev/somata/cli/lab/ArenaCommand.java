package dev.somata.cli.lab;

import dev.somata.lab.arena.ArenaExperiment;
import dev.somata.lab.trial.Outcome;
import java.util.function.LongFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        header = "Find an agent's place from its moves and wall contacts alone.",
        description =
                "Maps learn from a walk on a 6x6 grid, and a linear readout names the cell. Then one map's fields are compared across a change of cue and a change of arena.",
        footer = {"  somata lab arena", "  somata lab arena --seeds 5 -o results"})
final class ArenaCommand extends ExperimentCommand {
    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "The length of each training walk (default: ${DEFAULT-VALUE}).")
    private int steps = ArenaExperiment.USUAL_STEPS;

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
