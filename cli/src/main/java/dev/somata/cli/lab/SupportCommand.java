package dev.somata.cli.lab;

import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.lab.support.SupportExperiment;
import dev.somata.lab.trial.Outcome;
import java.util.function.LongFunction;

final class SupportCommand extends ExperimentCommand {
    private final int tries = arguments
            .option("--tries N", "The random poses that the arm tries (default: {}).")
            .integer(SupportExperiment.USUAL_TRIES);

    SupportCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Teach the arm to rest its palm on a surface.")
                .description(
                        "Only poses with the palm within 15 degrees of level are rewarded. A map of them is run backwards to reach new surfaces.")
                .examples("somata lab support", "somata lab support --seeds 5 -o results");
    }

    @Override
    String name() {
        return "support";
    }

    @Override
    String title() {
        return "The share of unseen surfaces reached within 10 mm and 15 degrees";
    }

    @Override
    LongFunction<Outcome> experiment() {
        return seed -> new SupportExperiment(tries, seed).run(workers());
    }
}
