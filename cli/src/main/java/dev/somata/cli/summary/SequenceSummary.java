package dev.somata.cli.summary;

import dev.somata.Forecaster;
import dev.somata.SequenceClassifier;
import dev.somata.SequenceMap;
import dev.somata.SequenceModel;
import dev.somata.SupervisedModel;
import dev.somata.cli.terminal.Page;
import dev.somata.cli.terminal.Result;
import dev.somata.encoder.Schema;
import dev.somata.internal.format.Node;
import dev.somata.internal.sequence.Baseline;
import dev.somata.internal.sequence.Channels;
import dev.somata.internal.sequence.LagSpec;
import dev.somata.internal.sequence.PathSpec;
import dev.somata.internal.sequence.Stage;
import dev.somata.predictor.Confusion;
import dev.somata.run.Workers;
import dev.somata.sequence.ForecastSummary;
import dev.somata.sequence.Winners;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code map}, {@code fit} and {@code inspect} say of a model of sequences. */
public final class SequenceSummary {
    private static final int LAGS = 30;
    private static final int[] SHOWN_LAGS = {0, 1, 2, 3, 5, 10, 20};
    private static final int SHOWN_COLUMNS = 12;
    private static final int SHOWN_INPUTS = 6;

    private SequenceSummary() {}

    /** With a table, the model's map is measured on its rows. */
    public static Result of(SequenceModel model, @Nullable Table table, Workers workers) {
        if (model instanceof Forecaster forecaster) {
            Result summary = ofForecaster(forecaster);
            if (table != null) {
                Table rows = model.rows(table);
                QualitySummary.add(
                        summary,
                        forecaster.behind().quality(rows),
                        forecaster.behind().health(rows));
            }
            return summary;
        }
        SequenceMap map = model instanceof SequenceClassifier classifier ? classifier.map() : (SequenceMap) model;
        Result summary = model instanceof SequenceClassifier classifier
                ? ofClassifier(classifier)
                : MapSummary.of(table == null ? map.behind() : map.behind().assess(map.rows(table), workers));
        summary.json()
                .put("kind", model instanceof SequenceMap ? "sequence-map" : "sequence-classifier")
                .put("memory", Node.of(map.memory()));
        addTimeline(
                summary.page().heading("Memory").fact("remembers", map.memory().toString()), summary.json(), model);
        if (table != null) {
            addWinners(summary, map, map.winners(table));
        }
        return summary;
    }

    private static Result ofClassifier(SequenceClassifier classifier) {
        Confusion confusion =
                Objects.requireNonNull(classifier.behind().summary().confusion());
        Page page = new Page()
                .paragraph("A classifier of whole sequences by "
                        + classifier.behind().targets().names().get(0) + ", fitted on "
                        + Page.count(classifier.behind().summary().rows(), "sequence"))
                .fact("inputs", Page.names(classifier.columns().names()))
                .fact("map", classifier.map().behind().lattice().toString())
                .heading("Held out: " + Page.count(confusion.rows(), "sequence"));
        Scores.add(page, confusion);
        return new Result(Node.of(confusion).put("inputs", classifier.columns().names()), page);
    }

    private static Result ofForecaster(Forecaster forecaster) {
        ForecastSummary found = forecaster.summary();
        SupervisedModel readout = forecaster.behind();
        LagSpec spec = LagSpec.of(forecaster);
        Optional<PathSpec> path = Stage.of(forecaster).path();
        Node json = new Node()
                .put("kind", "forecaster")
                .put("steps", forecaster.steps())
                .put("method", path.map(whole -> Node.word(whole.baseline())).orElse("feedback"))
                .putAll(Node.of(found.heldOut()))
                .put("rows", readout.summary().rows())
                .put("horizon", forecaster.horizon())
                .put("lag_spec", spec.toNode())
                .putAll(Node.of(found))
                .put("inputs", forecaster.columns().names())
                .put("readout", SupervisedSummary.of(readout).json());
        Page page = new Page()
                .paragraph("A forecaster of " + Page.names(forecaster.targets().names()) + ", "
                        + (forecaster.steps() > forecaster.horizon() ? "up to " : "")
                        + Page.count(forecaster.steps(), "step") + " ahead, fitted on "
                        + Page.count(readout.summary().rows(), "row"))
                .fact(
                        "predicts",
                        path.map(whole -> method(whole.baseline()))
                                .orElse((spec.form() == LagSpec.Form.LEVEL
                                                ? "the value itself"
                                                : "the change from the last value")
                                        + (forecaster.horizon() > 0 ? ", and later steps recursively" : "")))
                .fact(
                        "remembers",
                        spec.memory()
                                + spec.seasons().stream()
                                        .map(season -> ", the season of " + season)
                                        .collect(Collectors.joining())
                                + (spec.longestLag() > 0 ? ", means over the last " + spec.longestLag() : ""));
        if (path.isEmpty()) {
            page.fact("relies on", relevance(readout.summary().relevance()));
        }
        addTimeline(page, json, forecaster);
        page.fact(
                        "map",
                        readout.summary().mapUsed()
                                ? readout.codebook().lattice().toString()
                                : "not used, because it did not help")
                .fact("validated on", found.validation())
                .heading("Held out: " + Page.count(found.heldOut().model().rows(), "forecast"));
        SkillSummary.add(page, found.heldOut(), found.season());
        return new Result(json, page);
    }

    private static String method(Baseline baseline) {
        return switch (baseline) {
            case SMOOTHING -> "all steps directly, as corrections to exponential smoothing";
            case LAST_SEASON -> "the last season again (seasonal naive), because the model did not beat that baseline";
            case LAST_VALUE -> "the last value again (naive), because the model did not beat that baseline";
            case MEAN -> "each series' mean, because the model did not beat that baseline";
        };
    }

    private static String relevance(Map<String, Double> shares) {
        return shares.entrySet().stream()
                        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                        .limit(SHOWN_INPUTS)
                        .map(input -> input.getKey() + " " + Page.percent(input.getValue()))
                        .collect(Collectors.joining(", "))
                + (shares.size() > SHOWN_INPUTS ? " and " + (shares.size() - SHOWN_INPUTS) + " more" : "");
    }

    private static void addTimeline(Page page, Node json, SequenceModel model) {
        Channels channels = Stage.of(model).channels();
        List<String> known = new Schema(channels.knownColumns()).names(),
                time = channels.timeline().time();
        json.put("time", time).put("known", known);
        channels.timeline().group().ifPresent(group -> {
            json.put("group", group);
            page.fact("group", group);
        });
        if (!time.isEmpty()) {
            page.fact("time", Page.names(time));
        }
        if (!known.isEmpty()) {
            page.fact("known ahead", Page.names(known));
        }
    }

    private static void addWinners(Result summary, SequenceMap map, Winners winners) {
        Node errors = new Node();
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(Stream.of("lag"), Arrays.stream(SHOWN_LAGS).mapToObj(Integer::toString))
                .toList());
        for (Column column : map.columns().columns()) {
            if (!column.isText()) {
                double[] byLag = winners.temporalError(column.name(), LAGS);
                errors.put(column.name(), byLag);
                rows.add(Stream.concat(
                                Stream.of(column.name()),
                                Arrays.stream(SHOWN_LAGS).mapToObj(lag -> Page.number(byLag[lag])))
                        .toList());
            }
        }
        double[][] transitions = winners.transitions().toRows();
        summary.json()
                .put("temporal_quantization_error", errors)
                .put(
                        "transitions",
                        Arrays.stream(transitions)
                                .map(row -> new Node()
                                        .put("from", (long) row[0])
                                        .put("to", (long) row[1])
                                        .put("count", (long) row[2]))
                                .toList());
        summary.page()
                .fact(
                        "transitions",
                        Page.count(transitions.length, "pair") + " of units follow each other; --json counts each")
                .heading("Temporal quantization error")
                .table(rows.subList(0, Math.min(rows.size(), SHOWN_COLUMNS + 1)));
    }
}
