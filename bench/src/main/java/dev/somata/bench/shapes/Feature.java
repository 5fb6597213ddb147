package dev.somata.bench.shapes;

import static dev.somata.bench.shapes.Shape.FINE;
import static dev.somata.bench.shapes.Shape.LARGE;
import static dev.somata.bench.shapes.Shape.LONG;
import static dev.somata.bench.shapes.Shape.ODD;
import static dev.somata.bench.shapes.Shape.SHORT;
import static dev.somata.bench.shapes.Shape.TINY;
import static dev.somata.bench.shapes.Shape.WIDE;

import dev.somata.map.Match;
import dev.somata.map.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Something that Somata does, and the shapes on which it is timed unless others are asked for. */
record Feature(String name, Function<Workload, Task<?>> task, List<Shape> shapes) {
    static final List<Feature> ALL = List.of(
            new Feature("map", load -> Training.map(load, Rule.BATCH, Match.EUCLIDEAN), Shape.ALL),
            new Feature(
                    "online", load -> Training.map(load, Rule.ONLINE, Match.EUCLIDEAN), List.of(TINY, ODD, WIDE, LONG)),
            new Feature("manhattan", load -> Training.map(load, Rule.BATCH, Match.MANHATTAN), List.of(ODD, WIDE)),
            new Feature("cosine", load -> Training.map(load, Rule.BATCH, Match.COSINE), List.of(ODD, LARGE)),
            new Feature("dot", load -> Training.map(load, Rule.BATCH, Match.DOT), List.of(ODD, WIDE)),
            new Feature("plain", Training::plain, List.of(TINY, ODD, WIDE, LARGE, LONG)),
            new Feature("fit", Training::fit, List.of(TINY, ODD, SHORT, LONG)),
            new Feature("classify", Training::classify, List.of(TINY, ODD)),
            new Feature("learn", Training::learn, List.of(TINY, ODD, LONG)),
            new Feature("sequence", Training::sequence, List.of(TINY, ODD)),
            new Feature("place", Using::place, List.of(TINY, ODD, WIDE, FINE, LONG)),
            new Feature("predict", Using::predict, List.of(TINY, ODD, WIDE, LARGE, LONG)),
            new Feature("evaluate", Using::evaluate, List.of(TINY, LARGE)),
            new Feature("inspect", Using::inspect, List.of(TINY, FINE, LARGE)),
            new Feature("impute", Using::impute, List.of(TINY, WIDE, LARGE)),
            new Feature("solve", Using::solve, List.of(TINY, ODD, SHORT)),
            new Feature("report", Using::report, List.of(TINY, WIDE, FINE, LARGE)),
            new Feature("plot", Using::plot, List.of(TINY, WIDE, FINE, LARGE)),
            new Feature("cluster", Using::cluster, List.of(TINY, WIDE, FINE, LARGE)),
            new Feature("export", Using::export, List.of(TINY, WIDE, FINE)),
            new Feature("import", Using::importing, List.of(TINY, WIDE, FINE)));

    static Optional<Feature> parse(String word) {
        return ALL.stream().filter(feature -> feature.name.equals(word)).findAny();
    }

    @Override
    public String toString() {
        return name;
    }
}
