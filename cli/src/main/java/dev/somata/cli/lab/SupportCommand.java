package dev.somata.cli.lab;

import dev.somata.lab.support.SupportExperiment;
import dev.somata.lab.trial.Outcome;
import java.util.function.LongFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        header = "Teach the arm to rest its palm on a surface.",
        description =
                "Only poses with the palm within 15 degrees of level are rewarded. A map of them is run backwards to reach new surfaces.",
        footer = {"  somata lab support", "  somata lab support --seeds 5 -o results"})
final class SupportCommand extends ExperimentCommand {
    @Option(
            names = "--tries",
            paramLabel = "N",
            description = "The random poses that the arm tries (default: ${DEFAULT-VALUE}).")
    private int tries = SupportExperiment.USUAL_TRIES;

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
