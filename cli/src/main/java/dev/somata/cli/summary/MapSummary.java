package dev.somata.cli.summary;

import dev.somata.Som;
import dev.somata.cli.terminal.Page;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.format.Node;
import dev.somata.internal.map.Annealing;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.map.MapPlan;
import dev.somata.internal.map.Schedule;
import dev.somata.internal.map.TrainedMap;
import dev.somata.internal.map.UnitLabels;
import dev.somata.map.Rule;
import dev.somata.quality.Quality;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What {@code map} and {@code inspect} say of an unsupervised map. */
public final class MapSummary {
    private final Som som;
    private final FittedMap fitted;
    private final Node json = new Node();
    private final Page page = new Page();

    private MapSummary(Som som) {
        this.som = som;
        this.fitted = FittedMap.of(som);
    }

    public static Result of(Som som) {
        MapSummary summary = new MapSummary(som);
        summary.describe();
        summary.fitted.training().ifPresent(summary::training);
        if (som.isAssessed()) {
            summary.quality(som.quality());
        }
        summary.units();
        return new Result(summary.json, summary.page);
    }

    private void describe() {
        json.put("kind", "map")
                .put("rows", som.isAssessed() ? som.quality().rows() : 0)
                .put("inputs", som.inputs().names())
                .put("lattice", Node.of(som.lattice()))
                .put("match", som.codebook().match());
        page.line("A " + som.lattice() + " map of " + Page.count(som.inputs().size(), "input"))
                .fact("inputs", Page.names(som.inputs().names()));
        List<String> transformed = fitted.encoder().codings().stream()
                .filter(coding -> !coding.isIndicator() && !(coding.transform() instanceof ColumnTransform.Identity))
                .map(coding -> som.inputs().names().get(coding.column()) + " ("
                        + coding.transform().name() + ")")
                .toList();
        if (!transformed.isEmpty()) {
            page.fact("transformed", Page.names(transformed));
        }
        if (!fitted.labels().isEmpty()) {
            page.fact(
                    "labels",
                    Page.names(fitted.labels().stream().map(UnitLabels::column).toList()));
        }
    }

    private void training(TrainedMap training) {
        MapPlan plan = training.plan();
        Annealing annealing = plan.annealing();
        json.put("training", training.toNode());
        page.fact(
                "training",
                Node.word(plan.rule()) + " rule, " + Node.word(plan.match()) + " match, "
                        + Page.count(plan.epochs(), "epoch") + ", "
                        + Node.word(annealing.neighbourhood()) + " radius " + span(annealing.radius())
                        + (plan.rule() == Rule.ONLINE ? ", rate " + span(annealing.rate()) : ""));
    }

    private static String span(Schedule schedule) {
        return Page.number(schedule.first()) + " to " + Page.number(schedule.last());
    }

    private void quality(Quality quality) {
        QualitySummary.add(new Result(json, page), quality, som.health());
        json.put("hits", Arrays.stream(quality.hits()).boxed().toList());
        page.fact(
                "Kaski-Lagus",
                Page.number(quality.kaskiLagus())
                        + " is the mean path from a row to its unit and on to the second best");
    }

    /** One entry for each unit, row by row. */
    private void units() {
        Node labels = new Node();
        fitted.labels()
                .forEach(column ->
                        labels.put(column.column(), column.means().isEmpty() ? column.labels() : column.means()));
        Node spreads = new Node();
        fitted.labels().stream()
                .filter(column -> !column.means().isEmpty())
                .forEach(column -> spreads.put(column.column(), column.spreads()));
        json.put("unit_spreads", spreads)
                .put("u_matrix", som.uMatrix().heights())
                .put("unit_labels", labels);
        som.clusterCount().ifPresent(count -> {
            int[] clusters = som.clusters();
            long[] rows = new long[count],
                    hits = som.isAssessed() ? som.quality().hits() : new long[clusters.length];
            IntStream.range(0, clusters.length).forEach(unit -> rows[clusters[unit]] += hits[unit]);
            json.put("clusters", count)
                    .put("unit_clusters", Arrays.stream(clusters).boxed().toList());
            page.fact(
                    "clusters",
                    count + " (rows in each: "
                            + Page.names(
                                    Arrays.stream(rows).mapToObj(Long::toString).toList()) + ")");
        });
    }
}
