package dev.somata.internal.sequence;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Printable;
import dev.somata.internal.dataset.Outputs;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.model.Fit;
import dev.somata.run.Progress;
import dev.somata.sequence.ForecastSummary;
import dev.somata.sequence.Memory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Trains a forecaster of one step, and later steps recursively: finds the season, chooses the lags, and has the readout fitted once.
 *
 * @param memory null if it is open
 * @param season 0 if it is open
 * @param probe fits a small, quick readout
 * @param quick fits a readout for a comparison with another kind of forecaster
 * @param fitter fits the readout that is kept
 */
public record LagTraining(
        @Nullable Memory memory,
        int season,
        @Nullable String weight,
        MapSettings settings,
        Function<TrainingTable, Fit> probe,
        Function<TrainingTable, Fit> quick,
        Function<TrainingTable, Fit> fitter) {
    private static final int FEWEST_STEPS = 5;
    private static final int LONGEST_LAG = 128;
    private static final int LONGEST_ROLLOUT = 256;
    private static final int MOST_FITS = 3;
    private static final int LONGEST_SEASON = 10_000;

    private static final int QUICK_STEPS = 12_000;

    public ForecastModel run(Series series, Schema targets) {
        return choose(series, targets).fit();
    }

    Chosen choose(Series series, Schema targets) {
        int horizon = series.channels().horizon(), fedBack = horizon > 0 ? targets.size() : 0;
        boolean numbers = fedBack > 0 && !targets.columns().get(0).isText();
        int limit = Math.min(LONGEST_SEASON, (series.typicalLength() - horizon) / 3);
        List<Integer> seasons = fedBack > 0 ? seasons(series, numbers, limit) : List.of();
        int mainSeason = seasons.isEmpty() ? 0 : seasons.get(0);
        TrainingSteps trainingSteps = new TrainingSteps(series, targets, mainSeason, weight);
        List<TrainingSteps.Step> all = trainingSteps.steps(0);
        requireEnough(series, all.size());
        noticeShort(series);

        LagSpec.Form form = numbers && trainingSteps.drifts(all) ? LagSpec.Form.DIFFERENCES : LagSpec.Form.LEVEL;
        Memory first = memory != null ? memory : Memory.lags(LagMoves.FIRST_WINDOW);
        LagSpec start = new LagSpec(
                form, first, fedBack > 0 && memory == null ? 1 : first.lags(), season > 0 ? seasons : List.of(), 0, 0);
        int longestLag = Math.min(limit, Math.min(Memory.MOST_LAGS, Math.max(LONGEST_LAG, mainSeason)));
        RolloutStability stability = new RolloutStability(series, Math.min(limit, LONGEST_ROLLOUT));
        List<Boolean> floors = floors(series, targets);
        List<Double> ranges = IntStream.range(0, numbers ? targets.size() : 0)
                .mapToObj(k -> Moments.of(series.column(k)))
                .map(values -> values.max() - values.min())
                .toList();
        BiFunction<LagSpec, MapSettings, ForecastDesign> designs = (spec, how) ->
                new ForecastDesign(spec.stage(series, fedBack, how), spec, targets, floors, ranges, null);
        MapSettings quiet =
                new MapSettings(settings.training(), settings.encoding(), settings.workers(), Progress.SILENT);
        LagSearch search = new LagSearch(
                spec -> designs.apply(spec, quiet),
                trainingSteps,
                trainingSteps.sample(
                        Math.max(longestLag, 2 * mainSeason),
                        settings.training().seed()),
                probe,
                stability);
        LagMoves moves = new LagMoves();
        if (numbers) {
            moves.change();
        }
        moves.cycles(cyclesSeenTwice(series));
        if (memory == null) {
            moves.seasons(seasons);
            moves.windows(limit, fedBack > 0);
            moves.means(numbers ? longestLag : 0);
            if (fedBack > 0 && series.channels().schema().size() > fedBack) {
                moves.otherLags(series.channels().firstKnown() > fedBack);
            }
            moves.context();
        }

        List<LagSpec> ranking = search.run(start, moves.list(), settings.progress());
        return new Chosen(this, ranking, spec -> designs.apply(spec, settings), search, trainingSteps, mainSeason);
    }

    /** The lags that were chosen, followed by those that they beat. */
    record Chosen(
            LagTraining training,
            List<LagSpec> ranking,
            Function<LagSpec, ForecastDesign> designs,
            LagSearch search,
            TrainingSteps steps,
            int season) {
        /** The full fit has another ridge than the small one, so it may yet be unstable; earlier lags then stand in. */
        ForecastModel fit() {
            ForecastModel best = null;
            for (LagSpec spec : ranking.subList(0, Math.min(ranking.size(), training.memory == null ? MOST_FITS : 1))) {
                ForecastModel forecast = training.fit(designs.apply(spec), steps, season);
                if (!search.isUnstable(forecast.design(), forecast.fit())) {
                    return forecast;
                }
                best = best == null ? forecast : best;
            }
            return Objects.requireNonNull(best);
        }

        /** A quick model that has not seen the held-out ends; empty if too few steps come before them. */
        Optional<ForecastModel> fitWithout(RollingOrigins origins) {
            ForecastDesign design = designs.apply(ranking.get(0));
            List<TrainingSteps.Step> before =
                    steps
                            .sample(
                                    design.stage().reach(),
                                    QUICK_STEPS,
                                    training.settings.training().seed())
                            .stream()
                            .filter(step -> step.sequence().steps()[step.i()] + design.horizon()
                                    <= step.sequence().steps()[origins.lastTrained(step.sequence())])
                            .toList();
            if (before.size() < FEWEST_STEPS) {
                return Optional.empty();
            }
            Fit fit = training.quick.apply(steps.examples(design, before));
            return Optional.of(new ForecastModel(design, fit, ForecastSummary.of(fit.summary(), "")));
        }
    }

    private ForecastModel fit(ForecastDesign design, TrainingSteps trainingSteps, int mainSeason) {
        List<TrainingSteps.Step> steps = trainingSteps.steps(design.stage().reach());
        TrainingTable examples = trainingSteps.examples(design, steps);
        Fit fit = fitter.apply(examples);
        return new ForecastModel(
                design,
                fit,
                new ForecastSummary(
                        mainSeason,
                        trainingSteps.holdsOutWholeSequences() ? "whole sequences" : "blocks of time",
                        trainingSteps.skill(
                                examples,
                                steps,
                                fit.summary(),
                                settings.training().seed())));
    }

    /** The series' own season, and then the calendar's. */
    private List<Integer> seasons(Series series, boolean numbers, int limit) {
        Timeline timeline = series.channels().timeline();
        if (season > 0) {
            return List.of(season);
        }
        int own = numbers ? Seasons.of(series, 0, limit) : 0;
        return Stream.concat(Stream.of(own).filter(steps -> steps > 0), Seasons.ofCalendar(timeline, limit).stream())
                .distinct()
                .toList();
    }

    /** A cycle that has not come round again would only tell the date. */
    private static int cyclesSeenTwice(Series series) {
        Timeline timeline = series.channels().timeline();
        Moments span = Moments.of(series.sequences().stream()
                .flatMapToDouble(sequence ->
                        DoubleStream.of(sequence.start(), timeline.ticks(sequence, sequence.lastStep() + 1)))
                .toArray());
        return (int) timeline.cycles().stream()
                .filter(cycle -> span.max() - span.min() >= 1.99 * cycle.ticks())
                .count();
    }

    void requireEnough(Series series, long pairs) {
        int horizon = series.channels().horizon();
        List<Sequence> sequences = series.sequences();
        if (pairs < FEWEST_STEPS) {
            throw new DataException(series.table().name() + ": only " + pairs
                    + " rows have the target both now and "
                    + Printable.count(horizon, "step") + " later, and a forecast needs " + FEWEST_STEPS
                    + "; the longest sequence has "
                    + sequences.stream().mapToInt(Sequence::length).max().orElse(0)
                    + " rows, so use a shorter horizon or longer sequences");
        }
    }

    private void noticeShort(Series series) {
        List<Sequence> sequences = series.sequences();
        long tooShort = sequences.stream()
                .filter(sequence -> sequence.lastStep() < series.channels().horizon())
                .count();
        if (tooShort > 0) {
            settings.progress()
                    .notice(tooShort + " of " + sequences.size()
                            + " sequences end within the horizon, so nothing is learned from them");
        }
    }

    /** The readout of a change cannot know that the level piles up against zero. */
    private List<Boolean> floors(Series series, Schema targets) {
        Encoder levels =
                Outputs.untransformed(ColumnProfile.of(targets.bind(series.table()), settings.workers()), true);
        return IntStream.range(0, targets.size())
                .mapToObj(k -> Double.isFinite(levels.coding(k).low()))
                .toList();
    }
}
