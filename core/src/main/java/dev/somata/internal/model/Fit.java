package dev.somata.internal.model;

import dev.somata.SupervisedModel;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Internals;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.Blocks;
import dev.somata.map.Rows;
import dev.somata.predictor.FitSummary;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.util.List;

/**
 * Everything that training a regressor or a classifier yields. Immutable and thread-safe.
 *
 * @param targets the numeric targets, or the one column of classes
 * @param trials the candidates that the search tried, in order
 */
public record Fit(
        Predictor predictor,
        Schema targets,
        Intervals intervals,

        UnitStatistics unitStatistics,
        MapReport mapReport,
        FitSummary summary,
        List<SearchStep> trials) {
    /** The parts of a regressor or a classifier. */
    public static Fit of(SupervisedModel model) {
        return Internals.get(model, Fit.class);
    }

    /** The same fit with other weights. The reference map must be the same. */
    public Fit with(Predictor newPredictor) {
        return new Fit(newPredictor, targets, intervals, unitStatistics, mapReport, summary, trials);
    }

    public Fit with(Intervals newIntervals) {
        return new Fit(predictor, targets, newIntervals, unitStatistics, mapReport, summary, trials);
    }

    public Fit with(FitSummary newSummary) {
        return new Fit(predictor, targets, intervals, unitStatistics, mapReport, newSummary, trials);
    }

    /** The input rows of a table, as positions among the prototypes: what measures of the map's quality need. */
    public Rows positions(Table table, Workers workers) {
        Table bound = predictor.encoder().schema().bind(table);
        Metric metric = predictor.map().metric();
        return Rows.of(
                table.rows(),
                metric.dimensions(),
                index ->
                        metric.apply(predictor.encoder().encode(Blocks.of(bound).block(index))),
                workers);
    }

    public Node toNode() {
        return predictor
                .toNode()
                .put("targets", Node.of(targets))
                .put("intervals", intervals.toNode())
                .put("unit_statistics", unitStatistics.toNode())
                .put("map_report", mapReport.toNode())
                .put("summary", Node.of(summary))
                .put("trials", trials.stream().map(SearchStep::toNode).toList());
    }

    public static Fit from(Node node) {
        Predictor predictor = Predictor.from(node);
        return new Fit(
                predictor,
                node.node("targets").as(Schema.class),
                Intervals.from(node.node("intervals"), predictor),
                UnitStatistics.from(node.node("unit_statistics"), predictor),
                MapReport.from(node.node("map_report"), predictor.map().codebook()),
                node.node("summary").as(FitSummary.class),
                node.nodes("trials").stream().map(SearchStep::from).toList());
    }
}
