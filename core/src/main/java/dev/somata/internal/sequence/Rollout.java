package dev.somata.internal.sequence;

import dev.somata.PredictionOptions;
import dev.somata.check.DataException;
import dev.somata.internal.check.Require;
import dev.somata.run.Workers;
import dev.somata.sequence.Skill;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rolls a forecast forward from places in a series, under the known columns of the rows that follow. */
public final class Rollout {
    /** Rolling costs a prediction for each step from each start. */
    private static final int MOST_STARTS = 200;

    private final ForecastModel forecast;
    private final Series series;
    private final int steps;
    private final Actuals actuals;

    private final PredictionOptions options;

    Rollout(ForecastModel forecast, Series series, int steps) {
        this(forecast, series, steps, PredictionOptions.defaults());
    }

    public Rollout(ForecastModel forecast, Series series, int steps, PredictionOptions options) {
        ForecastCursor.requireRollable(forecast, steps);
        this.forecast = forecast;
        this.series = series;
        this.steps = steps;
        this.options = options;
        this.actuals = new Actuals(series, forecast.targets(), 0);
        Require.that(
                options.coverage() == 0 || forecast.design().intervals() != null,
                "this forecaster has intervals for one step only; fit it again for these steps, without lags or contexts");
    }

    /** The steps that follow each sequence's last row with targets: its group, time, {@code steps_ahead} and forecasts. */
    public Table future() {
        Timeline timeline = series.channels().timeline();
        int targets = forecast.targets().size();
        Timeline.requireRoom(
                (double) series.sequences().size() * steps * (3 * Double.BYTES * targets + 150), series.table());
        List<String> groups = new ArrayList<>(), times = new ArrayList<>();
        List<String> written = timeline.isDated() ? Times.texts(series.table(), timeline.time()) : List.of();
        List<double[]> predictions = new ArrayList<>();
        ForecastCursor stepper = new ForecastCursor(forecast);
        long tooShort = 0;
        for (Sequence sequence : series.sequences()) {
            int last = lastObserved(sequence);
            for (int i = 0; i <= last; i++) {
                stepper.step(series, sequence, i, i > last - forecast.horizon());
            }
            requirePlanned(sequence, last);
            double[][] path = rollOn(stepper, sequence, last);
            tooShort += stepper.wasShort() ? 1 : 0;
            String lastTime = written.isEmpty() ? "" : written.get(sequence.rows()[last]);
            for (int step = 1; step <= steps; step++) {
                predictions.add(stepper.withInterval(path[step - 1], step, options.coverage()));
                groups.add(sequence.name());
                times.add(timeline.format(timeline.ticks(sequence, sequence.steps()[last] + step), lastTime));
            }
        }
        if (tooShort > 0) {
            options.progress()
                    .notice(forecast.stage()
                            .path()
                            .orElseThrow()
                            .shortSeriesNotice(tooShort, series.sequences().size()));
        }
        List<Table> parts = new ArrayList<>();
        timeline.group().ifPresent(group -> parts.add(Table.ofText(group, groups.toArray(String[]::new))));
        timeline.time().stream()
                .limit(1)
                .forEach(time -> parts.add(
                        timeline.isDated()
                                ? Table.ofText(time, times.toArray(String[]::new))
                                : Table.ofNumbers(
                                        time,
                                        times.stream()
                                                .mapToDouble(Double::parseDouble)
                                                .toArray())));
        parts.add(Table.ofNumbers(
                "steps_ahead",
                IntStream.range(0, groups.size())
                        .mapToDouble(row -> row % steps + 1)
                        .toArray()));
        parts.add(Table.of(predictions.toArray(double[][]::new), columns()));
        return parts.stream().reduce(Table::beside).orElseThrow();
    }

    /** For each row, the forecast at the last step; gaps if no row gives the known columns there. */
    public Table fromEachRow() {
        Workers workers = options.workers();
        int rows = Math.toIntExact(series.table().rows());
        double[][] forecasts = new double[columns().size()][rows];
        int shares = workers.threads();
        workers.forEach(
                shares,
                (share, worker) -> rollFrom((long) rows * share / shares, rows * (share + 1L) / shares, forecasts));
        return series.tableOf(columns(), forecasts);
    }

    /** Rolls from these places in the order of visiting. The steps before them only fill the memory, which is cheap. */
    private void rollFrom(long from, long to, double[][] forecasts) {
        ForecastCursor stepper = new ForecastCursor(forecast);
        long first = 0;
        for (Sequence sequence : series.sequences()) {
            for (int i = 0; first + sequence.length() > from && i < Math.min(sequence.length(), to - first); i++) {
                Workers.stopIfInterrupted();
                stepper.step(series, sequence, i, first + i > from - forecast.horizon());
                if (first + i >= from) {
                    boolean planned = series.isPlanned(sequence, i, steps);
                    double[] last = stepper.withInterval(
                            planned ? rollOn(stepper, sequence, i)[steps - 1] : stepper.none(),
                            steps,
                            options.coverage());
                    for (int k = 0; k < last.length; k++) {
                        forecasts[k][sequence.rows()[i]] = last[k];
                    }
                }
            }
            first += sequence.length();
        }
    }

    /** The paths from held-out origins, which stand in the order of visiting. */
    List<double[][]> from(List<RollingOrigins.Start> starts) {
        List<double[][]> paths = new ArrayList<>();
        ForecastCursor stepper = new ForecastCursor(forecast);
        series.forEach((sequence, i) -> {
            RollingOrigins.Start next = starts.get(Math.min(paths.size(), starts.size() - 1));
            if (paths.size() < starts.size() && next.sequence().rows()[0] == sequence.rows()[0]) {
                stepper.step(series, sequence, i, i > next.i() - forecast.horizon());
                if (i == next.i()) {
                    paths.add(rollOn(stepper, sequence, i));
                }
            }
        });
        return paths;
    }

    private double[][] rollOn(ForecastCursor stepper, Sequence sequence, int i) {
        return stepper.rollOn(series.plan(sequence, i, steps, forecast.design().steps()), steps);
    }

    private List<Column> columns() {
        List<Column> targets = forecast.targets().columns();
        return Stream.concat(
                        targets.stream()
                                .map(target ->
                                        new Column("predicted_" + target.name(), target.kind(), target.levels())),
                        targets.stream()
                                .filter(target -> options.coverage() > 0)
                                .flatMap(target -> Stream.of("lower_", "upper_")
                                        .map(prefix -> Column.numbers(prefix + target.name()))))
                .toList();
    }

    private int lastObserved(Sequence sequence) {
        int last = actuals.lastObserved(sequence);
        if (last < 0) {
            throw new DataException(place(sequence) + " has no value of the target to start from");
        }
        return last;
    }

    private void requirePlanned(Sequence sequence, int last) {
        for (int step = 1; step <= steps; step++) {
            if (!series.isPlanned(sequence, last, step)) {
                throw new DataException(place(sequence) + " gives the known columns for " + (step - 1) + " of the "
                        + steps + " steps after its last target; add a row for each, with the targets empty");
            }
        }
    }

    private String place(Sequence sequence) {
        return series.table().name() + (sequence.name().isEmpty() ? "" : ", group \"" + sequence.name() + "\",");
    }

    /** The skill at 1, 2 and more steps ahead, from starts that are spread evenly over the rows past the warm-up. */
    public List<Skill> skills(OptionalInt warmUp) {
        return skills(warmUp, MOST_STARTS);
    }

    List<Skill> skills(OptionalInt warmUp, int mostStarts) {
        int reach = Math.max(forecast.stage().reach(), forecast.horizon() - 1);
        IntStream.Builder candidates = IntStream.builder();
        series.forEach((sequence, i) -> {
            if (i >= Math.max(forecast.horizon() - 1, warmUp.orElse(sequence.warmUp(reach)))
                    && Actuals.isComplete(actuals.after(sequence, i, 0))
                    && Actuals.isComplete(actuals.after(sequence, i, steps))) {
                candidates.add(sequence.rows()[i]);
            }
        });
        int[] rows = candidates.build().toArray();
        if (rows.length == 0) {
            throw new DataException(series.table().name() + " has no sequence that goes on for " + steps
                    + " steps after its warm-up; ask for fewer");
        }
        BitSet starts = new BitSet();
        IntStream.range(0, mostStarts).forEach(s -> starts.set(rows[(int) ((long) s * rows.length / mostStarts)]));
        Actuals judged =
                new Actuals(series, forecast.targets(), forecast.summary().season(), warmUp, null);
        List<SkillTally> tallies = Stream.generate(judged::tally).limit(steps).toList();
        ForecastCursor stepper = new ForecastCursor(forecast);
        series.forEach((sequence, i) -> {
            boolean start = starts.get(sequence.rows()[i]);
            stepper.step(series, sequence, i, start || forecast.horizon() > 1);
            double[][] path = start ? rollOn(stepper, sequence, i) : new double[0][];
            for (int step = 0; step < path.length; step++) {
                judged.count(tallies.get(step), sequence, i, step + 1, path[step], 1);
            }
        });
        return tallies.stream().map(SkillTally::skill).toList();
    }
}
