package dev.somata.cli.command;

import dev.somata.Som;
import dev.somata.cli.frame.Page;
import dev.somata.cli.frame.Result;
import dev.somata.map.MapPlan;
import dev.somata.map.Schedule;
import dev.somata.quality.Quality;
import dev.somata.store.Node;

/** What {@code map} and {@code inspect} say of an unsupervised map. */
final class MapSummary {
    private MapSummary() {}

    static Result of(Som som) {
        Node json = new Node()
                .put("kind", "map")
                .put("rows", som.isAssessed() ? som.quality().rows() : 0)
                .put("inputs", som.inputs().names())
                .put("lattice", som.lattice().toNode())
                .put("match", som.codebook().match());
        Page page = new Page()
                .line("A " + som.lattice() + " map of "
                        + Page.count(som.inputs().size(), "column"))
                .fact("inputs", Page.names(som.inputs().names()));
        som.training().ifPresent(training -> {
            MapPlan plan = training.plan();
            Schedule radius = plan.annealing().radius();
            json.put("training", training.toNode());
            page.fact(
                    "training",
                    Node.word(plan.rule()) + " rule, " + Node.word(plan.match()) + " match, "
                            + Page.count(plan.epochs(), "epoch") + ", radius " + Page.number(radius.first()) + " to "
                            + Page.number(radius.last()));
        });
        if (som.isAssessed()) {
            Quality quality = som.quality();
            json.putAll(quality.summary()).putAll(som.health().toNode());
            page.heading("Quality on " + Page.count(quality.rows(), "row"))
                    .fact(
                            "quantization",
                            Page.number(quality.quantizationError())
                                    + " from a row to its unit, on average, after scaling")
                    .fact(
                            "topographic",
                            Page.percent(quality.topographicError()) + " of rows have their two best units apart")
                    .fact("explained", Page.percent(quality.explainedVariance()) + " of the variance")
                    .fact(
                            "dead units",
                            quality.deadUnits() + " of " + som.lattice().units())
                    .fact("health", som.health().toString());
        }
        return new Result(json, page);
    }
}
