package dev.somata.sequence;

import dev.somata.predictor.FitSummary;
import dev.somata.run.Progress;
import dev.somata.table.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Chooses a recipe one ingredient at a time, judging each candidate by a small model on the same held-out steps. */
final class RecipeSearch {
    private static final String STAGE = "lags";
    private static final int STEPS = 7;
    private static final int[] LAGS = {1, 2, 4, 8, 12, 18, 28};
    private static final int FIRST_LAGS = 2;

    /** Few enough that every block is held out in turn. */
    private static final int JUDGED_STEPS = 3000;

    private static final int MOST_INPUTS = 150;

    /** A larger recipe must lower the error by this share. */
    private static final double WORTHWHILE = 0.01;

    /** A context is harder to read and slower to run than lags, so it must do more. */
    private static final double WORTH_A_CONTEXT = 0.05;

    private final Series series;
    private final Syllabus syllabus;
    private final int targets;
    private final MapSettings settings;
    private final Function<Lessons, FitSummary> judge;
    private final List<Syllabus.Step> steps;
    private Recipe best;
    private double loss;
    private int done;

    /**
     * @param targets how many of the series' columns are the targets' past
     * @param reach the farthest lag that may be tried
     */
    RecipeSearch(
            Series series,
            Syllabus syllabus,
            int targets,
            int reach,
            Recipe first,
            MapSettings settings,
            Function<Lessons, FitSummary> judge) {
        this.series = series;
        this.syllabus = syllabus;
        this.targets = targets;
        this.settings = settings;
        this.judge = judge;
        List<Syllabus.Step> all = syllabus.steps(reach);
        this.steps = Arrays.stream(Sample.rowNumbers(
                        all.size(), JUDGED_STEPS, settings.training().seed()))
                .mapToObj(s -> all.get((int) s))
                .toList();
        settings.progress().advanced(STAGE, 0, STEPS);
        this.best = first;
        this.loss = loss(lessons(first));
    }

    static Memory firstMemory() {
        return Memory.lags(LAGS[FIRST_LAGS]);
    }

    Recipe best() {
        return best;
    }

    /** Takes the best of these changes, each of which is tried on the best so far. */
    <T> void tryEach(List<T> choices, BiFunction<Recipe, T, Recipe> change) {
        choices.forEach(choice -> improves(change.apply(best, choice), WORTHWHILE));
        stepDone();
    }

    /** Lengthens the window while that pays, or else shortens it while that costs nothing. */
    void tryLags(int limit, BiFunction<Recipe, Integer, Recipe> change) {
        int at = FIRST_LAGS;
        while (at + 1 < LAGS.length
                && LAGS[at + 1] <= limit
                && improves(change.apply(best, LAGS[at + 1]), WORTHWHILE)) {
            at++;
        }
        while (at > 0 && at <= FIRST_LAGS && improves(change.apply(best, LAGS[at - 1]), 0)) {
            at--;
        }
        stepDone();
    }

    void tryContext() {
        improves(best.with(Memory.gamma(4).withLags(best.memory().lags())), WORTH_A_CONTEXT);
        stepDone();
    }

    boolean improves(Recipe candidate, double by) {
        if (candidate.equals(best)) {
            return false;
        }
        Lessons lessons = lessons(candidate);
        double candidateLoss = by > 0
                        && lessons.inputs().size() > MOST_INPUTS
                        && !candidate.with(best.form()).equals(best)
                ? Double.NaN
                : loss(lessons);
        boolean better = candidateLoss < loss * (1 - by);
        if (better) {
            best = candidate;
            loss = candidateLoss;
        }
        return better;
    }

    private void stepDone() {
        settings.progress().advanced(STAGE, Math.min(++done, STEPS), STEPS);
    }

    private Lessons lessons(Recipe recipe) {
        MapSettings quiet =
                new MapSettings(settings.training(), settings.encoding(), settings.workers(), Progress.SILENT);
        return syllabus.lessons(recipe.stage(series, targets, quiet), recipe.form(), steps);
    }

    /** The geometric mean of the targets' errors, which their units do not sway. */
    private double loss(Lessons lessons) {
        return StrictMath.exp(judge.apply(lessons).heldOut().targets().stream()
                .mapToDouble(target -> StrictMath.log(target.rmse() + Double.MIN_NORMAL))
                .average()
                .orElseThrow());
    }
}
