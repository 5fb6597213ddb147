package dev.somata.cli.lab;

import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.lab.touch.Finger;
import dev.somata.lab.touch.TouchExperiment;
import dev.somata.lab.trial.Outcome;
import java.util.function.LongFunction;

final class TouchCommand extends ExperimentCommand {
    private final Finger.Policy policy = arguments
            .option("--policy HOW", "random (default), or edge to go round each face.")
            .choice(Finger.Policy.RANDOM);

    private final int walks = arguments
            .option("--walks N", "The walks over each object (default: {}).")
            .integer(TouchExperiment.USUAL_WALKS);

    TouchCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Tell cuboids, and a place on one, from how a finger slides.")
                .description(
                        "The finger feels only whether it goes straight, left or right, and when it crosses an edge.")
                .examples("somata lab touch", "somata lab touch --policy edge --seeds 5");
    }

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
