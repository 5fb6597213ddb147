package dev.somata.internal.map;

import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.lattice.Coupling;
import dev.somata.lattice.Neighbourhood;

/**
 * Everything that changes as a map trains. A step is a row under the online rule, and an epoch under the batch rule.
 *
 * @param cutoff where a cut Gaussian ends
 * @param rate which the batch rule ignores
 */
public record Annealing(Neighbourhood neighbourhood, Schedule radius, Schedule cutoff, Schedule rate, long steps) {
    public Annealing {
        Require.that(steps >= 0, "a schedule cannot have " + steps + " steps");
    }

    public Coupling couplingAt(long step) {
        double end = neighbourhood == Neighbourhood.CUT_GAUSSIAN || neighbourhood == Neighbourhood.GAUSSIAN_DENSITY
                ? cutoff.at(step, steps)
                : 0;
        return new Coupling(neighbourhood, radius.at(step, steps), end);
    }

    public double rateAt(long step) {
        return rate.at(step, steps);
    }

    public Node toNode() {
        return new Node()
                .put("neighbourhood", neighbourhood)
                .put("radius", radius.toNode())
                .put("cutoff", cutoff.toNode())
                .put("rate", rate.toNode())
                .put("steps", steps);
    }

    public static Annealing from(Node node) {
        return new Annealing(
                node.choice("neighbourhood", Neighbourhood.class),
                Schedule.from(node.node("radius")),
                Schedule.from(node.node("cutoff")),
                Schedule.from(node.node("rate")),
                node.wholeNumber("steps"));
    }
}
