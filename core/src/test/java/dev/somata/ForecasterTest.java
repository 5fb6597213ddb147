package dev.somata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.somata.check.DataException;
import dev.somata.internal.sequence.LagSpec;
import dev.somata.lattice.Lattice;
import dev.somata.online.LearningOptions;
import dev.somata.sequence.Memory;
import dev.somata.sequence.Skill;
import dev.somata.sequence.Stepper;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForecasterTest {
    private static final SequenceTrainer OPEN =
            SequenceModel.trainer().lattice(Lattice.rect(5, 5)).readout(readout -> readout.effort(Effort.QUICK));
    private static final SequenceTrainer TWO_LAGS = OPEN.memory(Memory.lags(2));

    /** {@code x} decays, and is pushed by the random {@code u} of the same step. */
    private static final Table PUSHED = pushed(400);

    private static final Forecaster PLANNED = TWO_LAGS.known("u").fit(PUSHED, "x");

    private static Table pushed(int rows) {
        double[] u = new SplittableRandom(1).doubles(rows, -1, 1).toArray(), x = new double[rows];
        IntStream.range(1, rows).forEach(t -> x[t] = 0.8 * x[t - 1] + u[t]);
        return Table.ofNumbers("x", x).beside(Table.ofNumbers("u", u));
    }

    private static Table series(int rows, IntToDoubleFunction value) {
        return Table.ofNumbers("x", IntStream.range(0, rows).mapToDouble(value).toArray());
    }

    private static Table wave(int rows) {
        return series(rows, t -> Math.sin(0.37 * t));
    }

    @Test
    void aColumnsFutureHelpsOnlyIfItIsDeclaredKnown() {
        assertThat(PLANNED.evaluate(PUSHED).model().nrmse()).isLessThan(0.02);
        assertThat(TWO_LAGS.fit(PUSHED, "x").summary().heldOut().model().nrmse())
                .isCloseTo(0.6, within(0.08));
    }

    @Test
    void patternsNameTheKnownTheIgnoredAndTheOtherColumns() {
        Table table = PUSHED.beside(
                Table.ofNumbers("v", new SplittableRandom(2).doubles(400).toArray()));
        assertThat(TWO_LAGS.known("u*")
                        .ignore(List.of("v*"))
                        .fit(table, "x")
                        .predict(table)
                        .numbers("predicted_x"))
                .isEqualTo(PLANNED.predict(table).numbers("predicted_x"));
        assertThat(TWO_LAGS.inputs("v*").fit(table, "x").columns().names()).containsExactly("x", "v");
    }

    @Test
    void laterRowsNeverChangeAnEarlierPrediction() {
        Forecaster model = OPEN.memory(Memory.gamma(2).withLags(3).withTrace(0.5))
                .horizon(2)
                .fit(PUSHED, "x");
        assertThat(model.predict(PUSHED.slice(0, 100)).toRows())
                .isDeepEqualTo(model.predict(PUSHED).slice(0, 100).toRows());
    }

    @Test
    void thePredictionOnARowIsForTheHorizonLater() {
        double[] predicted =
                TWO_LAGS.horizon(5).fit(wave(300), "x").predict(wave(300)).numbers("predicted_x");
        assertThat(predicted[299]).isCloseTo(Math.sin(0.37 * 304), within(0.02));
    }

    @Test
    void aStepperALoadedModelAndOneThreadAllAgree(@TempDir Path folder) throws IOException {
        PLANNED.save(folder.resolve("a.som"));
        TWO_LAGS.known("u").threads(1).fit(PUSHED, "x").save(folder.resolve("b.som"));
        assertThat(Files.mismatch(folder.resolve("a.som"), folder.resolve("b.som")))
                .isEqualTo(-1);
        double[] predicted = PLANNED.predict(PUSHED).numbers("predicted_x");
        double[][] rows = PUSHED.toRows();
        Stepper stepper = Forecaster.load(folder.resolve("a.som")).stepper();
        for (int t = 0; t < 50; t++) {
            assertThat(stepper.step(rows[t], new double[] {rows[t + 1][1]})[0]).isCloseTo(predicted[t], within(1e-9));
        }
        assertThat(predicted[399]).as("no row gives the next push").isNaN();
    }

    @Test
    void aRolloutFollowsTheKnownInputsOfRowsWithoutTargets() {
        double[] x = PUSHED.numbers("x"), hidden = x.clone();
        Arrays.fill(hidden, 380, 400, Double.NaN);
        Table plan = Table.ofNumbers("x", hidden).beside(PUSHED.select(List.of("u")));
        assertThat(PLANNED.roll(plan, 20).numbers("predicted_x"))
                .containsExactly(Arrays.copyOfRange(x, 380, 400), within(0.05));
        assertThatThrownBy(() -> PLANNED.roll(plan, 21)).hasMessageContaining("known columns for 20 of the 21 steps");
        List<Skill> skills = PLANNED.evaluateRolled(PUSHED, 10);
        assertThat(skills.get(9).model().rmse()).isLessThan(0.05);
        assertThat(skills.get(9).lastValue().rmse())
                .isGreaterThan(skills.get(0).lastValue().rmse());
    }

    @Test
    void aSystemWithKnownInputsIsFedBackBecauseItsRolloutsWin() {
        double[] u = PUSHED.numbers("u"), x = new double[u.length];
        IntStream.range(1, x.length).forEach(t -> x[t] = 0.8 * x[t - 1] + u[t] * u[t] * Math.signum(u[t]));
        Table table = Table.ofNumbers("x", x).beside(Table.ofNumbers("u", u));
        Forecaster model = OPEN.known("u").steps(10).fit(table, "x");
        assertThat(model.stage().path()).isEmpty();
        assertThat(model.steps()).isEqualTo(10);
        assertThat(model.evaluateRolled(table, 10).get(9).model().nrmse()).isLessThan(0.1);
    }

    @Test
    void aRolloutThatIsFedBackStaysWithinTwoRangesOfItsStart() {
        Table growing = series(100, t -> Math.pow(1.05, t));
        double last = Math.pow(1.05, 99);
        assertThat(Arrays.stream(TWO_LAGS.fit(growing, "x").roll(growing, 5000).numbers("predicted_x")))
                .allMatch(forecast -> forecast <= 3 * last);
    }

    @Test
    void aRolloutRefusesToGuessAnotherInputsFuture() {
        assertThatThrownBy(() -> TWO_LAGS.fit(PUSHED, "x").roll(PUSHED, 2))
                .hasMessageContaining("needs the future of \"u\"");
    }

    @Test
    void aSeasonalTrendIsFoundAndCarriedBeyondTheTrainingRange() {
        double[] pattern = new SplittableRandom(2).doubles(12, 0, 20).toArray();
        IntToDoubleFunction sales = t -> 100 + t + pattern[t % 12];
        Table months = Table.ofText(
                "month",
                IntStream.range(0, 120)
                        .mapToObj(t -> LocalDate.of(2010, 1, 1).plusMonths(t).toString())
                        .toArray(String[]::new));
        Table table = series(120, sales).beside(months);
        Forecaster model = OPEN.time("month").fit(table, "x");
        assertThat(OPEN.time("month")
                        .memory(Memory.lags(12))
                        .fit(table, "x")
                        .design()
                        .lagSpec()
                        .form())
                .isEqualTo(LagSpec.Form.DIFFERENCES);
        assertThat(model.summary().season()).isEqualTo(12);
        assertThat(model.evaluate(table).lastSeason().rmse()).isCloseTo(12, within(1e-9));
        Table future = model.roll(table, 24);
        assertThat(future.text("month")).startsWith("2020-01-01").endsWith("2021-12-01");
        assertThat(future.numbers("predicted_x"))
                .containsExactly(IntStream.range(120, 144).mapToDouble(sales).toArray(), within(1.0));
    }

    @Test
    void rollingFromEachRowGivesTheSteppersForecastsOnAnyThreadCount() {
        Table table = wave(100);
        Forecaster model = TWO_LAGS.horizon(2).fit(table, "x");
        Stepper stepper = model.stepper();
        double[][] expected = Arrays.stream(table.numbers("x"))
                .mapToObj(x -> {
                    stepper.step(x);
                    return stepper.roll(4)[3];
                })
                .toArray(double[][]::new);
        for (int threads : new int[] {1, 7}) {
            assertThat(model.predict(table, 4, PredictionOptions.defaults().threads(threads))
                            .toRows())
                    .isDeepEqualTo(expected);
        }
    }

    @Test
    void shuffledRowsWithAClockGetTheirOwnPredictions() {
        Table table = wave(200)
                .beside(Table.ofNumbers(
                        "t", IntStream.range(0, 200).asDoubleStream().toArray()));
        long[] order = LongStream.range(0, 200).map(row -> row * 77 % 200).toArray();
        Forecaster model = TWO_LAGS.time("t").fit(table.pick(order), "x");
        assertThat(model.predict(table.pick(order)).toRows())
                .isDeepEqualTo(model.predict(table).pick(order).toRows());
        Table holed = table.pick(
                LongStream.range(0, 200).filter(row -> row < 100 || row > 109).toArray());
        assertThat(model.evaluate(holed, OptionalInt.of(0), PredictionOptions.defaults())
                        .model()
                        .rows())
                .as("no truth across the hole")
                .isEqualTo(188);
    }

    @Test
    void aFewWildValuesDoNotSpoilTheLags() {
        Table spoiled = series(400, t -> t % 150 == 100 ? -9999 : Math.sin(0.37 * t));
        assertThat(TWO_LAGS.fit(spoiled, "x").evaluate(wave(100)).model().nrmse())
                .isLessThan(0.03);
    }

    @Test
    void aClassIsForecastFromItsOwnPast() {
        Table lights = Table.ofText(
                "light",
                IntStream.range(0, 200)
                        .mapToObj(t -> List.of("red", "amber", "green", "amber").get(t % 4))
                        .toArray(String[]::new));
        Forecaster model = (Forecaster) TWO_LAGS.fitClassifier(lights, "light");
        assertThat(model.evaluate(lights).confusion().accuracy()).isEqualTo(1);
        assertThat(model.roll(lights, 4).text("predicted_light")).containsExactly("red", "amber", "green", "amber");
    }

    @Test
    void atHorizonZeroTheTargetIsNoInput() {
        Forecaster model = OPEN.horizon(0).memory(Memory.lags(16)).fit(PUSHED, "x");
        assertThat(model.inputs().names()).containsExactly("u");
        assertThat(model.evaluate(PUSHED).model().nrmse()).isLessThan(0.06);
    }

    @Test
    void tablesThatCannotBeForecastAreRefusedWithTheCause() {
        Table groups = Table.ofNumbers(
                "g", IntStream.range(0, 60).map(row -> row / 3).asDoubleStream().toArray());
        assertThatThrownBy(() -> OPEN.group("g").horizon(3).fit(wave(60).beside(groups), "x"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("the longest sequence has 3 rows");
        assertThatThrownBy(() -> OPEN.group("g").fit(series(60, t -> t / 3 % 2).beside(groups), "x"))
                .hasMessageContaining("never changes within a sequence");
        Table newestFirst = Table.ofText(
                "day",
                IntStream.range(0, 60)
                        .mapToObj(t -> LocalDate.of(2024, 6, 1).minusDays(t).toString())
                        .toArray(String[]::new));
        assertThatThrownBy(() -> OPEN.fit(wave(60).beside(newestFirst), "x")).hasMessageContaining("not in time order");
    }

    @Test
    void aLearnerGoesOnFromItsCheckpointAsIfItHadNeverStopped(@TempDir Path folder) {
        ForecastLearner learner = TWO_LAGS.horizon(3).learner(List.of(), List.of("x"), LearningOptions.defaults());
        IntStream.range(0, 300).forEach(t -> learner.step(Math.sin(0.37 * t)));
        learner.save(folder.resolve("live.som"));
        ForecastLearner resumed = ForecastLearner.load(folder.resolve("live.som"), UnaryOperator.identity());
        for (int t = 300; t < 400; t++) {
            double[] forecast = learner.step(Math.sin(0.37 * t));
            assertThat(resumed.step(Math.sin(0.37 * t))).isEqualTo(forecast);
            assertThat(forecast[0]).isCloseTo(Math.sin(0.37 * (t + 3)), within(0.05));
        }
        assertThat(resumed.rows()).isEqualTo(learner.rows());
    }
}
