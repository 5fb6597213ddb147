package dev.somata.report.internal.view;

import dev.somata.SupervisedModel;
import dev.somata.internal.check.Printable;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.BuiltIn;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.MapTerm;
import dev.somata.internal.model.UnitWidths;
import dev.somata.map.Codebook;
import dev.somata.output.Family;
import dev.somata.predictor.FitSummary;
import dev.somata.report.draw.Ink;
import dev.somata.report.internal.figure.Bars;
import dev.somata.report.internal.figure.Figure;
import dev.somata.report.internal.figure.NumberFormats;
import dev.somata.report.internal.view.Summary.Finding;
import dev.somata.report.internal.view.Summary.Stat;
import dev.somata.report.internal.view.View.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a regressor's or classifier's fit found out, which needs no data. */
record FitDescription(SupervisedModel model) {
    private static final int MOST_BARS = 15;

    /**
     * @param result how well the model does, in a sentence
     * @param ofData what there is to say about the data
     * @param drawn the map in the pictures
     */
    Summary summary(String headline, String result, List<Stat> scores, List<Finding> ofData, Codebook drawn) {
        FitSummary found = model.summary();
        String lead = "The model learned from " + Printable.count(found.rows(), "row") + " of "
                + Printable.count(model.inputs().size(), "input") + ". " + result + leaders();
        List<Finding> findings = new ArrayList<>(ofData);
        if (!found.mapUsed()) {
            findings.add(new Finding(
                    Summary.Tone.NEUTRAL,
                    "A linear model did as well as the map.",
                    "So that makes the predictions, and the map serves for these pictures and to tell novel rows."));
        }
        found.hints()
                .forEach(hint ->
                        findings.add(new Finding(Summary.Tone.BAD, "Worth a second look.", Summary.sentence(hint))));
        return new Summary(headline, lead, scores, findings, settings(drawn));
    }

    View relevance() {
        return View.single(
                "relevance",
                Section.INFLUENCE,
                "Relevance",
                "Each column's share of the permutation importance: how much the predictions rest on it.",
                title -> relevance(title, ranked()));
    }

    /** The inputs, the most relevant first. */
    List<String> ranked() {
        Map<String, Double> relevance = model.summary().relevance();
        return model.inputs().names().stream()
                .sorted(Comparator.comparingDouble(name -> -relevance.getOrDefault(name, 0.0)))
                .toList();
    }

    private Figure relevance(String title, List<String> ranked) {
        double[] shares = ranked.stream()
                .mapToDouble(name -> model.summary().relevance().getOrDefault(name, 0.0))
                .toArray();
        int shown = Math.min(MOST_BARS, shares.length);
        String rest = shown == shares.length
                ? "share"
                : Printable.count(shares.length - shown, "more column") + ": "
                        + NumberFormats.percent(
                                Arrays.stream(shares).skip(shown).sum());
        return new Bars(title, rest, ranked.subList(0, shown))
                .add("", Arrays.copyOf(shares, shown), Ink.ACCENT)
                .format(NumberFormats::percent);
    }

    /** The few columns that carry most of the response, if there are such. */
    private String leaders() {
        List<String> ranked = ranked();
        double share = 0;
        for (int count = 1; count <= 3 && count < ranked.size(); count++) {
            share += model.summary().relevance().getOrDefault(ranked.get(count - 1), 0.0);
            if (share > 0.6) {
                return " It relies most on " + Summary.list(ranked.subList(0, count)) + ".";
            }
        }
        return "";
    }

    private Map<String, String> settings(Codebook drawn) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (!drawn.equals(model.codebook())) {
            settings.put(
                    "Map in the pictures",
                    Summary.describe(drawn.lattice()) + ", trained on the reference map's units");
        }
        MapTerm reference = Fit.of(model).predictor().map();
        settings.put("Reference map", Summary.describe(reference.codebook().lattice()));
        settings.put(
                "Match",
                Node.word(reference.codebook().match())
                        + (reference.metric().kind().equals("none")
                                ? ""
                                : ", in a learned " + reference.metric().kind() + " metric"));
        if (UnitWidths.shapeOf(reference.output()) instanceof BuiltIn function) {
            settings.put(
                    "Output function",
                    Node.word(function.family())
                            + (function.family() == Family.BMU
                                    ? ""
                                    : ", width " + NumberFormats.brief(function.width()))
                            + (reference.output() instanceof UnitWidths ? ", scaled for each unit" : ""));
        }
        settings.put(
                "Readout",
                Node.word(reference.kind()) + ", ridge "
                        + NumberFormats.brief(model.summary().ridge()));
        settings.put("Validation", model.summary().validation());
        settings.put(
                "Quantization error",
                NumberFormats.brief(Fit.of(model).mapReport().quantizationError()));
        settings.put(
                "Topographic error",
                NumberFormats.percent(Fit.of(model).mapReport().topographicError()));
        return settings;
    }
}
