package dev.somata.internal.map;

import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.map.Decay;

/** A value that decays during training. Immutable. */
public final class Schedule {
    private final double from;
    private final double to;
    private final Decay decay;
    private final double logRatio;

    public Schedule(double from, double to, Decay decay) {
        this.from = Require.notNegative("a schedule's first value", from);
        this.to = Require.notNegative("a schedule's last value", to);
        this.decay = decay;
        Require.that(
                decay == Decay.LINEAR || (from > 0 && to > 0),
                Node.word(decay) + " decay cannot reach 0; use linear decay or a small positive value");
        this.logRatio = StrictMath.log(to / from);
    }

    public double first() {
        return from;
    }

    public double last() {
        return to;
    }

    /** The value at a step, counted from 0: exactly the last value at step {@code steps - 1} and ever after. */
    public double at(long step, long steps) {
        if (step >= steps - 1) {
            return to;
        }
        double done = (double) step / (double) (steps - 1);
        return switch (decay) {
            case LINEAR -> from + done * (to - from);
            case EXPONENTIAL -> from * StrictMath.exp(done * logRatio);
            case INVERSE -> from / (1 + done * (from / to - 1));
        };
    }

    Node toNode() {
        return new Node().put("from", from).put("to", to).put("decay", decay);
    }

    static Schedule from(Node node) {
        return new Schedule(node.number("from"), node.number("to"), node.choice("decay", Decay.class));
    }
}
