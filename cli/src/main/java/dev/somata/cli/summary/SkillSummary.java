package dev.somata.cli.summary;

import dev.somata.cli.terminal.Page;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.format.Node;
import dev.somata.predictor.Confusion;
import dev.somata.predictor.Errors;
import dev.somata.sequence.Skill;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays out a forecast's errors beside those of repeating the past. */
public final class SkillSummary {
    /** A longer rollout is shown at this many of its steps. */
    private static final int SHOWN_STEPS = 12;

    private SkillSummary() {}

    public static void add(Page page, Skill skill, int season) {
        Confusion confusion = skill.confusion();
        if (confusion != null) {
            Scores.add(page, confusion);
        } else {
            Scores.add(page, skill.model(), null);
        }
        page.gap();
        if (Double.isFinite(skill.mase())) {
            page.fact(
                    "MASE",
                    Page.fixed(skill.mase(), 3) + ", beside " + Page.fixed(skill.naiveMase(), 3)
                            + " for repeating the last " + (season > 0 ? "season" : "value"));
        }
        addBaseline(page, "naive", "value", skill.lastValue(), skill);
        addBaseline(page, "seasonal naive", "season of " + season, skill.lastSeason(), skill);
    }

    private static void addBaseline(Page page, String name, String repeated, @Nullable Errors baseline, Skill skill) {
        if (baseline != null) {
            page.fact(
                    name,
                    "repeating the last " + repeated
                            + (skill.confusion() != null
                                    ? " has accuracy " + Page.percent(1 - baseline.mae())
                                    : " has RMSE " + Page.number(baseline.rmse()) + ratio(baseline, skill.model())));
        }
    }

    private static String ratio(Errors baseline, Errors model) {
        return model.nrmse() > 0 ? ", " + Page.fixed(baseline.nrmse() / model.nrmse(), 2) + " times the model's" : "";
    }

    public static Result byHorizon(List<Skill> skills, Table table) {
        Skill last = skills.get(skills.size() - 1);
        boolean classes = last.confusion() != null;
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "steps ahead",
                "model",
                "naive",
                last.lastSeason() == null ? "" : "seasonal naive",
                classes ? "" : "MASE"));
        IntStream.rangeClosed(0, SHOWN_STEPS)
                .map(shown -> Math.max(1, shown * skills.size() / SHOWN_STEPS))
                .distinct()
                .forEach(step -> {
                    Skill skill = skills.get(step - 1);
                    rows.add(List.of(
                            Integer.toString(step),
                            shown(skill.model(), classes),
                            shown(skill.lastValue(), classes),
                            shown(skill.lastSeason(), classes),
                            Double.isFinite(skill.mase()) ? Page.fixed(skill.mase(), 3) : ""));
                });
        Page page = new Page()
                .line((classes ? "Accuracy" : "RMSE") + " of forecasts from "
                        + Page.count(last.model().rows(), "origin") + " in " + table.name())
                .table(rows);
        List<Node> steps = IntStream.range(0, skills.size())
                .mapToObj(s -> new Node().put("steps_ahead", s + 1).putAll(Node.of(skills.get(s))))
                .toList();
        Node json = Node.of(last);
        double mase = skills.stream().mapToDouble(Skill::mase).average().orElseThrow(),
                naive = skills.stream().mapToDouble(Skill::naiveMase).average().orElseThrow();
        if (Double.isFinite(mase)) {
            json.put("mase", mase).put("naive_mase", naive);
            page.gap()
                    .fact(
                            "MASE",
                            Page.fixed(mase, 3) + " over all steps, beside " + Page.fixed(naive, 3)
                                    + " for repeating the last " + (last.lastSeason() == null ? "value" : "season"));
        }
        return new Result(json.put("horizon", skills.size()).put("by_horizon", steps), page);
    }

    private static String shown(@Nullable Errors errors, boolean classes) {
        return errors == null ? "" : classes ? Page.percent(1 - errors.mae()) : Page.number(errors.rmse());
    }
}
