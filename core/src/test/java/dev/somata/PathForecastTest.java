package dev.somata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.somata.internal.sequence.Baseline;
import dev.somata.online.LearningOptions;
import dev.somata.run.Progress;
import dev.somata.sequence.Stepper;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Forecasts of whole paths, on panels of monthly series. */
class PathForecastTest {
    private static final SequenceTrainer PANEL =
            SequenceModel.trainer().group("id").time("month");

    private static Table panel(List<double[]> series) {
        List<String> ids = new ArrayList<>(), months = new ArrayList<>();
        for (int s = 0; s < series.size(); s++) {
            for (int t = 0; t < series.get(s).length; t++) {
                ids.add("s" + s);
                months.add(LocalDate.of(2000, 1, 1).plusMonths(t).toString());
            }
        }
        return Table.ofText("id", ids.toArray(String[]::new))
                .beside(Table.ofText("month", months.toArray(String[]::new)))
                .beside(Table.ofNumbers(
                        "y", series.stream().flatMapToDouble(Arrays::stream).toArray()));
    }

    private static double[] values(int length, IntToDoubleFunction value) {
        return IntStream.range(0, length).mapToDouble(value).toArray();
    }

    /** A series of any size with a trend, and perhaps a season, a step, zeros or negative values. */
    private static double[] awkward(SplittableRandom random) {
        int length = random.nextInt(2, 90), stepAt = random.nextInt(2 * length), kind = random.nextInt(5);
        double size = Math.pow(10, random.nextDouble(-3, 9)), growth = random.nextDouble(-0.03, 0.05);
        double swing = random.nextDouble(0.5), jump = random.nextDouble(0.1, 5), noise = random.nextDouble(0.3);
        return values(length, t -> {
            double value = Math.exp(growth * t + noise * random.nextGaussian()) * (t >= stepAt ? jump : 1);
            return size
                    * switch (kind) {
                        case 0 -> value * (1 + swing * Math.sin(Math.PI * t / 6));
                        case 1 -> random.nextDouble() < 0.7 ? 0 : value;
                        case 2 -> value - 1;
                        case 3 -> t >= stepAt ? jump : 0;
                        default -> value;
                    };
        });
    }

    /** A seasonal pattern in proportion to a level that drifts, with noise of 5%. */
    private static double[] sales(int length, SplittableRandom random) {
        double[] pattern = random.doubles(12, 0.7, 1.3).toArray(), level = {Math.pow(10, random.nextDouble(5))};
        return values(length, t -> {
            level[0] *= Math.exp(0.004 + 0.015 * random.nextGaussian());
            return level[0] * pattern[t % 12] * (1 + 0.05 * random.nextGaussian());
        });
    }

    private static List<double[]> sales(int count, int length, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Stream.generate(() -> sales(length, random)).limit(count).toList();
    }

    private static List<double[]> first(int steps, List<double[]> series) {
        return series.stream().map(values -> Arrays.copyOf(values, steps)).toList();
    }

    private static Baseline baseline(Forecaster model) {
        return model.stage().path().orElseThrow().baseline();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void noForecastLeavesASaneRangeAndScalingOneSeriesScalesItsForecastAlone(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<double[]> series =
                new ArrayList<>(Stream.generate(() -> awkward(random)).limit(25).toList());
        int steps = 100;
        double[] forecasts = PANEL.steps(6)
                .fit(panel(series), "y")
                .roll(panel(series), steps)
                .numbers("predicted_y");
        for (int s = 0; s < series.size(); s++) {
            DoubleSummaryStatistics past = Arrays.stream(series.get(s)).summaryStatistics();
            double room = 2.000001 * (past.getMax() - past.getMin());
            assertThat(Arrays.stream(forecasts, s * steps, (s + 1) * steps))
                    .allMatch(value -> value >= past.getMin() - room && value <= past.getMax() + room);
        }

        series.set(0, Arrays.stream(series.get(0)).map(value -> 1e6 * value).toArray());
        double[] scaled = PANEL.steps(6)
                .fit(panel(series), "y")
                .roll(panel(series), steps)
                .numbers("predicted_y");
        for (int row = 0; row < scaled.length; row++) {
            double size =
                    Arrays.stream(series.get(row / steps)).map(Math::abs).max().orElseThrow();
            assertThat(scaled[row]).isCloseTo(forecasts[row] * (row < steps ? 1e6 : 1), within(1e-5 * size));
        }
    }

    @Test
    void contributionsAreRefused() {
        Table table = panel(List.of(sales(60, new SplittableRandom(1))));
        Forecaster model = PANEL.fit(table, "y");

        assertThatThrownBy(
                        () -> model.predict(table, PredictionOptions.defaults().explain()))
                .hasMessageContaining("not a forecaster");
    }

    @Test
    void aPanelBeatsTheSeasonalNaiveAndItsIntervalsCoverThePath() {
        List<double[]> whole = sales(60, 84, 1);
        Table past = panel(first(72, whole));
        Forecaster model = PANEL.steps(12).fit(past, "y");
        double[][] path = model.roll(past, 12, PredictionOptions.defaults().interval(0.9))
                .select(List.of("predicted_y", "lower_y", "upper_y"))
                .toRows();
        double misses = 0, naiveMisses = 0, covered = 0;
        for (int row = 0; row < path.length; row++) {
            double truth = whole.get(row / 12)[72 + row % 12];
            misses += Math.abs(path[row][0] / truth - 1);
            naiveMisses += Math.abs(whole.get(row / 12)[60 + row % 12] / truth - 1);
            covered += path[row][1] <= truth && truth <= path[row][2] ? 1 : 0;
        }
        assertThat(misses).isLessThan(0.8 * naiveMisses);
        assertThat(covered / path.length).isBetween(0.85, 0.95);
        assertThat(model.summary().heldOut().mase())
                .isLessThan(0.8 * model.summary().heldOut().naiveMase());
    }

    @Test
    void maseIsTheMeanMissOverThatOfRepeatingTheSeasonBeforeTheWarmUpEnds() {
        List<double[]> series = sales(1, 60, 2);
        double[] y = series.get(0);
        Forecaster model = PANEL.fit(panel(series), "y");
        double[] next = model.predict(panel(series)).numbers("predicted_y");
        double scale = IntStream.range(12, 48)
                .mapToDouble(t -> Math.abs(y[t] - y[t - 12]))
                .average()
                .orElseThrow();
        double miss = IntStream.range(48, 59)
                .mapToDouble(t -> Math.abs(next[t] - y[t + 1]))
                .average()
                .orElseThrow();
        assertThat(model.evaluate(panel(series), OptionalInt.of(48), PredictionOptions.defaults())
                        .mase())
                .isCloseTo(miss / scale, within(1e-9));
    }

    @Test
    void aBaselineThatTheModelCannotBeatIsWhatGetsSaved() {
        double[] pattern = new SplittableRandom(1).doubles(12, 1, 9).toArray();
        Table repeating = panel(List.of(values(60, t -> pattern[t % 12])));
        Forecaster model = PANEL.fit(repeating, "y");
        assertThat(baseline(model)).isEqualTo(Baseline.LAST_SEASON);
        assertThat(model.roll(repeating, 12).numbers("predicted_y")).containsExactly(pattern);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void sparseDemandGetsNoSeasonAndAboutItsMean(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] demand = values(300, t -> random.nextDouble() < 0.12 ? random.nextInt(1, 16) : 0);
        Table table = Table.ofNumbers("y", demand).beside(Table.ofNumbers("id", values(300, t -> 1)));
        Forecaster model = SequenceModel.trainer().group("id").steps(14).fit(table, "y");
        assertThat(model.summary().season()).isZero();
        assertThat(Arrays.stream(model.roll(table, 14).numbers("predicted_y"))
                        .average()
                        .orElseThrow())
                .isCloseTo(Arrays.stream(demand).average().orElseThrow(), withinPercentage(50));
    }

    @Test
    void aSeasonWithoutACalendarIsFoundInAPanel() {
        Table table = panel(sales(12, 60, 3)).select(List.of("id", "y"));
        assertThat(SequenceModel.trainer()
                        .group("id")
                        .steps(3)
                        .fit(table, "y")
                        .summary()
                        .season())
                .isEqualTo(12);
    }

    @Test
    void aSeriesThatIsTooShortGetsItsLevelAndANotice() {
        List<double[]> series = new ArrayList<>(sales(5, 48, 4));
        series.add(new double[] {7});
        series.add(new double[] {20, 22, 21});
        List<String> notices = new ArrayList<>();
        Progress listener = new Progress() {
            @Override
            public void advanced(String stage, long done, long total) {}

            @Override
            public void notice(String message) {
                notices.add(message);
            }
        };
        double[] path = PANEL.steps(2)
                .progress(listener)
                .fit(panel(series), "y")
                .roll(panel(series), 2, PredictionOptions.defaults().progress(listener))
                .numbers("predicted_y");
        assertThat(Arrays.copyOfRange(path, 10, 14)).containsExactly(new double[] {7, 7, 21, 21}, within(0.5));
        assertThat(notices)
                .filteredOn(notice -> notice.contains("2 of 7 series have fewer than 12 steps"))
                .hasSize(2);
    }

    @Test
    void aSpikeSpoilsNeitherTheFitNorTheForecast() {
        List<double[]> clean = sales(10, 60, 5), spoiled = first(60, clean);
        spoiled.get(0)[57] = -9_999_999;
        spoiled.get(1)[59] = 1e12;
        double[] expected =
                PANEL.steps(6).fit(panel(clean), "y").roll(panel(clean), 6).numbers("predicted_y");
        double[] path =
                PANEL.steps(6).fit(panel(spoiled), "y").roll(panel(spoiled), 6).numbers("predicted_y");
        IntStream.range(0, path.length)
                .forEach(row -> assertThat(path[row]).isCloseTo(expected[row], withinPercentage(10)));
    }

    @Test
    void aKnownColumnMovesItsOwnStepAndAnUnknownOneNeedsNoFuture() {
        SplittableRandom random = new SplittableRandom(6);
        List<double[]> series = sales(30, 64, 6);
        double[] promoted =
                values(30 * 64, row -> row % 64 == 61 || (row % 64 < 60 && random.nextDouble() < 0.1) ? 1 : 0);
        List<double[]> unpromoted = first(64, series);
        for (int row = 0; row < promoted.length; row++) {
            series.get(row / 64)[row % 64] *= row % 64 < 60 ? 1 + 0.5 * promoted[row] : Double.NaN;
        }
        Table table = panel(series)
                .beside(Table.ofNumbers("promoted", promoted))
                .beside(Table.ofNumbers(
                        "weather", values(promoted.length, row -> row % 64 < 60 ? random.nextGaussian() : Double.NaN)));
        double[] path =
                PANEL.known("promoted").steps(4).fit(table, "y").roll(table, 4).numbers("predicted_y");
        double[] lifts = values(
                4,
                step -> IntStream.range(0, 30)
                        .mapToDouble(s -> path[4 * s + step] / unpromoted.get(s)[60 + step])
                        .average()
                        .orElseThrow());
        assertThat(lifts).containsExactly(new double[] {1, 1.5, 1, 1}, within(0.12));
    }

    @Test
    void aStepperALoadedModelAndATableAgree(@TempDir Path folder) {
        List<double[]> series = sales(3, 50, 7);
        Forecaster model = PANEL.steps(5).fit(panel(series), "y");
        model.save(folder.resolve("path.som"));
        Stepper stepper = Forecaster.load(folder.resolve("path.som")).stepper();
        assertThat(Arrays.stream(series.get(0)).map(y -> stepper.step(y)[0]).toArray())
                .containsExactly(Arrays.copyOf(model.predict(panel(series)).numbers("predicted_y"), 50));
        assertThat(Arrays.stream(stepper.roll(30)).mapToDouble(step -> step[0]).toArray())
                .containsExactly(Arrays.copyOf(model.roll(panel(series), 30).numbers("predicted_y"), 30));
    }

    @Test
    void aLearnerOfPathsGoesOnFromItsCheckpoint(@TempDir Path folder) {
        Table table = panel(sales(12, 60, 8)).select(List.of("id", "y"));
        ForecastLearner learner =
                SequenceModel.trainer().group("id").steps(3).fit(table, "y").learner(LearningOptions.defaults());
        double[] y = sales(1, 90, 9).get(0);
        IntStream.range(0, 60).forEach(t -> learner.step(y[t]));
        learner.save(folder.resolve("live.som"));
        ForecastLearner resumed = ForecastLearner.load(folder.resolve("live.som"), UnaryOperator.identity());
        long rows = learner.rows();
        for (int t = 60; t < 89; t++) {
            double[] forecast = learner.step(y[t]);
            assertThat(resumed.step(y[t])).isEqualTo(forecast);
            assertThat(forecast[0]).isCloseTo(y[t + 1], withinPercentage(25));
        }
        assertThat(resumed.rows()).isEqualTo(learner.rows()).isBetween(rows + 25, rows + 29);
    }
}
