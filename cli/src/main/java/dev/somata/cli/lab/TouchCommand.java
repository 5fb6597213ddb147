package dev.somata.cli.lab;

import dev.somata.lab.touch.Finger;
import dev.somata.lab.touch.TouchExperiment;
import dev.somata.lab.trial.Outcome;
import java.util.function.LongFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        header = "Tell cuboids, and a place on one, from how a finger slides.",
        description = "The finger feels only whether it goes straight, left or right, and when it crosses an edge.",
        footer = {"  somata lab touch", "  somata lab touch --policy edge --seeds 5"})
final class TouchCommand extends ExperimentCommand {
    @Option(names = "--policy", paramLabel = "HOW", description = "random (default), or edge to go round each face.")
    private Finger.Policy policy = Finger.Policy.RANDOM;

    @Option(
            names = "--walks",
            paramLabel = "N",
            description = "The walks over each object (default: ${DEFAULT-VALUE}).")
    private int walks = TouchExperiment.USUAL_WALKS;

    @Override
    String name() {
        return "touch";
    }

    @Override
    String title() {
        return "Accuracy on fresh walks";
    }

    @Override
    LongFunction<Outcome> experiment() {
        return seed -> new TouchExperiment(policy, walks, seed).run(workers());
    }
}
