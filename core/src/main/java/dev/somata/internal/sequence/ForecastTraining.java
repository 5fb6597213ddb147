package dev.somata.internal.sequence;

import dev.somata.dataset.Validation;
import dev.somata.encoder.Schema;
import dev.somata.internal.select.ModelChoices;
import dev.somata.internal.select.ModelSearch;
import dev.somata.internal.select.Score;
import dev.somata.sequence.Memory;
import dev.somata.table.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Trains a forecaster of numbers. It fits whole paths, unless a model of one step does better from the same held-out origins.
 *
 * @param steps the length of the path; 0 if it is open
 */
public record ForecastTraining(int steps, LagTraining lags, ModelChoices choices) {
    /** Of a path whose length is open. */
    private static final int LONGEST_PATH = 96;

    private static final int PATH_WITHOUT_SEASON = 10;

    /** A window holds a typical series, within these bounds, or else so many of its longest season. */
    private static final int SHORTEST_REACH = 120;

    private static final int USUAL_REACH = 400;
    private static final int SEASONS_REACHED = 4;

    public ForecastModel run(Series given, Schema targets) {
        Channels channels = given.channels();
        int horizon = channels.horizon(), length = given.typicalLength();
        List<Integer> seasons = lags.season() > 0 ? List.of(lags.season()) : Seasons.ofWindows(given, length);
        Series series = withoutSpikes(given, targets, seasons);
        boolean calendar = channels.timeline().hasCalendar(), planned = channels.known() > 0;
        int season = seasons.isEmpty() ? 0 : seasons.get(0);
        PathSpec spec = spec(series, targets.size(), seasons, length);
        Actuals actuals = new Actuals(series, targets, season, OptionalInt.empty(), lags.weight());
        lags.requireEnough(series, actuals.pairs(series));

        boolean wholePath = steps > 0 || (horizon == 1 && calendar);
        RollingOrigins origins = new RollingOrigins(
                series,
                actuals,
                spec.steps(),
                wholePath ? 1 : horizon,
                wholePath ? spec.steps() : horizon,
                lags.settings().training().seed());
        PathTraining paths = new PathTraining(series, actuals, origins, spec, choices, lags.settings());
        // One scale must serve all the sequences of a model of one step, so it has no chance on an ordinary panel.
        if (planned || !wholePath || (!calendar && series.sequences().size() == 1)) {
            Series read = wholePath ? series.withoutOtherColumns(targets.size()) : series;
            Optional<ForecastModel> recursive = recursive(read, targets, origins, paths.score(), wholePath);
            if (recursive.isPresent()) {
                return recursive.get();
            }
        }
        return paths.fit();
    }

    private PathSpec spec(Series series, int targets, List<Integer> seasons, int length) {
        Channels channels = series.channels();
        int first = seasons.isEmpty() ? 0 : seasons.get(0),
                last = seasons.isEmpty() ? 0 : seasons.get(seasons.size() - 1);
        int path = Math.max(channels.horizon(), steps > 0 ? steps : Math.min(naturalLength(first), length / 3));
        Memory memory = lags.memory();
        int reach = memory != null
                ? memory.lags()
                : Math.max(
                        Math.max(SHORTEST_REACH, Math.min(length, USUAL_REACH)),
                        Math.min(Lag.LONGEST, SEASONS_REACHED * last));
        int shortest = Math.max(1, Math.min(Math.min(reach, length / 2), Math.max(3, first)));
        return new PathSpec(targets, path, seasons, reach, shortest, Baseline.SMOOTHING);
    }

    /** Two seasons, or a quarter of a long one: two days of hours, two years of months, 13 weeks. */
    private static int naturalLength(int season) {
        return season == 0
                ? PATH_WITHOUT_SEASON
                : 2 * season <= LONGEST_PATH ? 2 * season : Math.min(LONGEST_PATH, season / 4);
    }

    /** The model of one step, if its rollouts beat the path's score. */
    private Optional<ForecastModel> recursive(
            Series series, Schema targets, RollingOrigins origins, Score directScore, boolean wholePath) {
        LagTraining.Chosen chosen = lags.choose(series, targets);
        ForecastModel tuned = chosen.fitWithout(origins).orElse(null);
        if (tuned == null) {
            return Optional.empty();
        }
        List<double[][]> paths = rollouts(tuned, series, origins);
        if (!wholePath) {
            // At one horizon, the model that was made for it stays unless the path is clearly better.
            return ModelSearch.prefersFlexible(directScore, origins.score(paths), origins.validation())
                    ? Optional.empty()
                    : Optional.of(chosen.fit());
        }
        // A map that fits one step better than linear regression does may yet diverge when it is fed back.
        List<double[][]> linearPaths = choices.describesReadout() ? paths : rollouts(tuned.linear(), series, origins);
        boolean linear = !choices.describesReadout()
                && !ModelSearch.prefersFlexible(origins.score(paths), origins.score(linearPaths), Validation.RANDOM);
        List<double[][]> best = linear ? linearPaths : paths;
        if (!ModelSearch.prefersFlexible(origins.score(best), directScore, Validation.RANDOM)) {
            return Optional.empty();
        }
        ForecastModel model = linear ? chosen.fit().linear() : chosen.fit();
        PathIntervals intervals = PathIntervals.of(origins.misses(best), targets.size(), origins.lastScored());
        return Optional.of(new ForecastModel(model.design().with(intervals), model.fit(), origins.summary(best)));
    }

    private static List<double[][]> rollouts(ForecastModel model, Series series, RollingOrigins origins) {
        return new Rollout(model, series, origins.lastScored()).from(origins.starts());
    }

    /** A spike would be a truth to learn and judge by. Each sequence is set against itself alone. */
    private Series withoutSpikes(Series series, Schema targets, List<Integer> seasons) {
        Series cleaned = series;
        for (int k = 0; k < targets.size(); k++) {
            double[] cells = series.column(k);
            int[] rows = series.sequences().stream()
                    .flatMapToInt(sequence -> Arrays.stream(Spikes.in(
                                    Arrays.stream(sequence.rows())
                                            .mapToDouble(row -> cells[row])
                                            .toArray(),
                                    seasons))
                            .map(i -> sequence.rows()[i]))
                    .toArray();
            if (rows.length > 0) {
                Column column = targets.columns().get(k);
                lags.settings()
                        .progress()
                        .notice("column \"" + column.name() + "\": " + rows.length
                                + (rows.length == 1 ? " value lies" : " values lie")
                                + " far from the rest of the series, and will be taken as missing ("
                                + column.format(cells[rows[0]]) + " in row " + (rows[0] + 1)
                                + (rows.length > 1 ? ", ...)" : ")"));
                cleaned = cleaned.withGaps(k, rows);
            }
        }
        return cleaned;
    }
}
