package dev.somata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.internal.table.Blocks;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a fit with no options does with the columns that real tables have. */
class DefaultFitTest {
    private final List<String> notices = new ArrayList<>();
    private final RegressorTrainer trainer =
            Regressor.trainer().effort(Effort.QUICK).progress(Samples.noticesTo(notices));

    @Test
    void anIrrelevantColumnIsLearnedAwayAndTheErrorNearsTheNoise() {
        Regressor model = trainer.fit(Samples.waves(1000, 1), "y");
        assertThat(model.evaluate(Samples.waves(1000, 2)).rmse()).isLessThan(0.056);
        assertThat(model.summary().heldOut().rmse()).isCloseTo(0.053, within(0.005));
        assertThat(model.summary().relevance().get("c")).isLessThan(0.005);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aTrendGoesOnPastTheDataAndIsMarkedAsNovel(long seed) {
        Regressor model = trainer.fit(Samples.surface(300, seed, 0.05, x -> 2 * x[0]), "y");
        assertThat(model.predict(new double[] {1.4, 0, 0})[0]).isCloseTo(2.8, within(0.05));
        assertThat(model.novelty(new double[] {1.4, 0, 0})).isGreaterThan(1);
        assertThat(model.novelty(new double[] {0.4, 0, 0})).isLessThan(1);
    }

    @Test
    void aMistypedInputDoesNotBlowUpASkewedTarget() {
        Table table = Samples.of(2000, 1, "size width y", random -> {
            double size = random.nextDouble(-1, 1), width = size + 0.05 * random.nextGaussian();
            return new double[] {size, width, Math.exp(2 * size + 0.5 * width + 0.1 * random.nextGaussian())};
        });
        double[][] rows = table.toRows();
        rows[0][1] = 30;
        Regressor model = trainer.fit(Table.of(table.names(), rows), "y");
        assertThat(model.predict(new double[] {-0.5, 15})[0]).isLessThan(3);
    }

    @Test
    void aFarValueIsNovelInAnyColumnButOnlyAnInfluentialOneFadesThePrediction() {
        Regressor model = trainer.fit(Samples.waves(800, 1), "y");
        double[][] far = {{58, 0, 0}, {0.5, 58, 0}, {0.5, 0, 58}};
        assertThat(Arrays.stream(far).mapToDouble(model::novelty)).allMatch(novelty -> novelty > 10);
        assertThat(model.predict(new double[] {0.5, 0, 3})[0]).isCloseTo(Math.sin(1.5), within(0.1));
        Table predictions = model.predict(
                Table.of(List.of("a", "b", "c"), far),
                PredictionOptions.defaults().progress(Samples.noticesTo(notices)));
        assertThat(predictions.rows()).isEqualTo(3);
        assertThat(notices).anyMatch(notice -> notice.contains("3 of 3 rows lie outside"));
    }

    @Test
    void aRareFlagIsLearnedAndNotTakenForAWildTarget() {
        Table table = Samples.of(20_000, 1, "x flag y", random -> {
            double x = random.nextDouble();
            double flag = random.nextInt(1100) == 0 ? 1 : 0;
            return new double[] {x, flag, Math.sin(5 * x) + 10 * flag + 0.1 * random.nextGaussian()};
        });
        Regressor model = trainer.fit(table, "y");
        assertThat(model.predict(new double[] {0.3, 1})[0] - model.predict(new double[] {0.3, 0})[0])
                .isCloseTo(10, within(0.5));
        assertThat(notices).isEmpty();
    }

    @Test
    void wildTargetsAreNamedAndDoNoHarm() {
        double[][] rows = Samples.waves(600, 1).toRows();
        rows[4][3] = -9999;
        rows[300][3] = -9999;
        Regressor model = trainer.fit(Table.of(List.of("a", "b", "c", "y"), rows), "y");
        assertThat(model.evaluate(Samples.waves(500, 2)).rmse()).isLessThan(0.065);
        assertThat(notices).singleElement().asString().contains("2 outliers", "-9999 in row 5", "-9999 in row 301");
    }

    @Test
    void wholeNumbersThatAreCodesBecomeCategories() {
        Function<Random, double[]> row = random -> {
            int shop = random.nextInt(80);
            double x = random.nextDouble();
            return new double[] {shop, x, new SplittableRandom(shop).nextGaussian() + x + 0.1 * random.nextGaussian()};
        };
        assertThat(trainer.fit(Samples.of(1500, 1, "shop x y", row), "y")
                        .evaluate(Samples.of(500, 2, "shop x y", row))
                        .rmse())
                .isLessThan(0.12);
        assertThat(notices).singleElement().asString().startsWith("read \"shop\" as a category");
    }

    @Test
    void aNumberBetweenAFewCodesIsABlendOfThemAndOneFarBeyondIsNovel() {
        Function<Random, double[]> row = random -> {
            int setting = random.nextInt(20);
            double x = random.nextDouble();
            return new double[] {10 * setting, x, 5 * (setting % 2) + x + 0.01 * random.nextGaussian()};
        };
        Regressor model = trainer.fit(Samples.of(200, 1, "setting x y", row), "y");
        assertThat(notices).singleElement().asString().startsWith("read \"setting\" as a category");
        assertThat(model.predict(new double[] {20.1, 0.5})[0]).isCloseTo(0.55, within(0.05));
        assertThat(model.predict(new double[] {28, 0.5})[0]).isCloseTo(4.5, within(0.2));
        assertThat(model.predict(new double[] {191, 0.5})[0]).isCloseTo(5.5, within(0.05));
        assertThat(model.novelty(new double[] {190, 0.5})).isLessThan(1);
        assertThat(model.novelty(new double[] {6000, 0.5})).isGreaterThan(2);
    }

    @Test
    void aGapThatTrainingNeverHadWidensTheIntervalAndGetsANotice() {
        Function<Random, double[]> row = random -> {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            return new double[] {a, b, 3 * a + b + 0.1 * random.nextGaussian()};
        };
        Regressor model = trainer.fit(Samples.of(200, 1, "a b y", row), "y");
        double[][] rows = Samples.of(400, 2, "a b y", row).toRows();
        Arrays.stream(rows).forEach(cells -> cells[1] = Double.NaN);
        notices.clear();
        double[][] bounded = model.predict(
                        Table.of(List.of("a", "b", "y"), rows),
                        PredictionOptions.defaults().interval(0.9).progress(Samples.noticesTo(notices)))
                .toRows();
        assertThat(IntStream.range(0, rows.length)
                        .filter(r -> bounded[r][1] <= rows[r][2] && rows[r][2] <= bounded[r][2])
                        .count())
                .isBetween(330L, 390L);
        assertThat(notices).anyMatch(notice -> notice.startsWith("400 of 400 rows lack a number"));
    }

    @Test
    void aHeavyTailedCountIsLearnedAndNeverPredictedOrBoundedBelowZero() {
        ToDoubleFunction<double[]> count = x -> Math.floor(Math.exp(4 * x[0] + 2 * x[1] * x[2]));
        Regressor model = trainer.fit(Samples.surface(900, 1, 0, count), "y");
        Table wider = Blocks.mapCells(Samples.surface(900, 2, 0, count), cell -> 2 * cell);
        Table predicted = model.predict(wider, PredictionOptions.defaults().interval(0.99));
        assertThat(Arrays.stream(predicted.toRows()).flatMapToDouble(Arrays::stream))
                .allMatch(value -> value >= 0);
        assertThat(model.evaluate(Samples.surface(900, 3, 0, count)).nrmse()).isLessThan(0.2);
    }

    @Test
    void intervalsCoverWhatTheyClaimAndAreWiderWhereTheNoiseIs() {
        Function<Random, double[]> row = random -> {
            double x = random.nextDouble();
            return new double[] {x, Math.sin(6 * x) + (0.02 + 0.3 * x) * random.nextGaussian()};
        };
        Regressor model = trainer.fit(Samples.of(5000, 1, "x y", row), "y");
        Table test = Samples.of(3000, 2, "x y", row);
        double[][] rows = test.beside(
                        model.predict(test, PredictionOptions.defaults().interval(0.9)))
                .toRows();
        assertThat(Arrays.stream(rows).filter(r -> r[3] <= r[1] && r[1] <= r[4]).count() / 3000.0)
                .isBetween(0.87, 0.93);
        double calm = Arrays.stream(rows)
                .filter(r -> r[0] < 0.2)
                .mapToDouble(r -> r[4] - r[3])
                .average()
                .orElseThrow();
        double noisy = Arrays.stream(rows)
                .filter(r -> r[0] > 0.8)
                .mapToDouble(r -> r[4] - r[3])
                .average()
                .orElseThrow();
        assertThat(noisy).isGreaterThan(2 * calm);
    }

    @Test
    void aClockThatDoesNotHelpIsLeftOutAndOneThatDoesStays() {
        Table clock = Table.ofNumbers(
                "t", IntStream.range(0, 500).mapToDouble(r -> 0.1 * r).toArray());
        Table steady = Samples.waves(500, 1);
        assertThat(trainer.fit(steady.beside(clock), "y").inputs().names()).containsExactly("a", "b", "c");
        double[] y = steady.numbers("y");
        Table drifting = Table.ofNumbers(
                "y", IntStream.range(0, 500).mapToDouble(r -> y[r] + r / 200.0).toArray());
        assertThat(trainer.fit(steady.select(List.of("a", "b")).beside(clock).beside(drifting), "y")
                        .inputs()
                        .names())
                .contains("t");
    }

    @Test
    void inputsThatAddUpToTheTargetEarnAHint() {
        assertThat(trainer.fit(Samples.surface(100, 1, 0, x -> x[0] + x[2]), "y")
                        .summary()
                        .hints())
                .singleElement()
                .asString()
                .contains("from \"a\", \"c\"");
    }

    @Test
    void noiseIsLeftToAStraightLine() {
        Regressor model = trainer.fit(Samples.surface(300, 1, 1, x -> 0), "y");
        assertThat(model.summary().mapUsed()).isFalse();
        assertThat(model.evaluate(Samples.surface(2000, 2, 1, x -> 0)).nrmse()).isLessThan(1.02);
    }

    @Test
    void anUnseenCategoryGetsAFinitePredictionAndANotice() {
        Table numbers = Samples.waves(90, 1);
        Regressor model = trainer.fit(
                numbers.beside(Table.ofText(
                        "town",
                        IntStream.range(0, 90)
                                .mapToObj(r -> "town " + r * r % 7)
                                .toArray(String[]::new))),
                "y");
        Table fresh = numbers.slice(0, 1).beside(Table.ofText("town", "Oslo"));
        assertThat(model.predict(fresh, PredictionOptions.defaults().progress(Samples.noticesTo(notices)))
                        .numbers("predicted_y")[0])
                .isFinite();
        assertThat(notices).anyMatch(notice -> notice.contains("\"Oslo\" was never seen"));
    }

    @Test
    void farTargetsThatFillARangeOfOneInputAreARealEffect() {
        Table table = Samples.surface(600, 1, 0.05, x -> x[0] > 0.98 ? 500 : x[1]);
        Regressor model = trainer.fit(table, "y");
        assertThat(notices).isEmpty();
        assertThat(Arrays.stream(table.toRows()).filter(row -> row[3] > 100))
                .hasSize(2)
                .allSatisfy(row ->
                        assertThat(model.predict(Arrays.copyOf(row, 3))[0]).isGreaterThan(250));
    }

    private static Table amongFiftyColumns(int rows, long seed, ToDoubleFunction<double[]> target) {
        return Samples.of(rows, seed, String.join(" ", Table.numbered("x", 50)) + " y", random -> {
            double[] row = random.doubles(51, -1, 1).toArray();
            row[50] = target.applyAsDouble(row) + 0.1 * random.nextGaussian();
            return row;
        });
    }

    @Test
    void theFewColumnsThatMatterAreFoundAmongManyAndTheRestAreStillWatched() {
        ToDoubleFunction<double[]> target = x -> Math.sin(2 * x[7] + x[20]) + x[33] * x[33];
        Regressor model = trainer.fit(amongFiftyColumns(250, 1, target), "y");
        assertThat(model.evaluate(amongFiftyColumns(500, 2, target)).rmse()).isLessThan(0.14);
        assertThat(notices).anyMatch(notice -> notice.startsWith("47 of the 50 inputs show no effect"));
        double[] row = new double[50];
        row[0] = 9;
        assertThat(model.novelty(row)).isGreaterThan(1);
        assertThat(model.predict(row)).isEqualTo(model.predict(new double[50]));
    }

    @Test
    void twoColumnsThatActOnlyTogetherSurviveTheScreening() {
        ToDoubleFunction<double[]> target = x -> x[3] * x[11] + x[5];
        Regressor model = trainer.fit(amongFiftyColumns(250, 1, target), "y");
        assertThat(model.evaluate(amongFiftyColumns(500, 2, target)).rmse()).isLessThan(0.14);
        assertThat(notices).anyMatch(notice -> notice.startsWith("47 of the 50 inputs show no effect"));
    }

    @Test
    void noiseThatGrowsWithAColumnIsNotTakenForItsProducts() {
        ToDoubleFunction<double[]> target = x -> 5 * x[5] + 5 * Math.pow(x[0], 8) * Math.sin(1e6 * x[1]);
        for (int seed = 2; seed <= 5; seed++) {
            trainer.fit(amongFiftyColumns(600, seed, target), "y");
        }
        // x0 may stay beside x5, but no partner of it.
        assertThat(notices)
                .filteredOn(notice -> notice.contains("no effect"))
                .hasSize(4)
                .allMatch(notice -> notice.matches("4[89] of the 50 .*"));
    }

    @Test
    void noColumnIsScreenedOutWhereAllMatterOrNoneDoes() {
        trainer.fit(amongFiftyColumns(250, 1, x -> Arrays.stream(x, 0, 50).sum()), "y");
        trainer.fit(amongFiftyColumns(250, 1, x -> 0), "y");
        assertThat(notices).noneMatch(notice -> notice.contains("no effect"));
    }

    @Test
    void ordinaryRowsOfAWideShortTableAreSeldomNovel() {
        LongFunction<Table> draw =
                seed -> Samples.of(300, seed, String.join(" ", Table.numbered("x", 100)) + " y", random -> {
                    double[] row = DoubleStream.generate(random::nextGaussian)
                            .limit(101)
                            .toArray();
                    row[100] = row[0] + 0.3 * row[100];
                    return row;
                });
        double[] novelty = trainer.fit(draw.apply(1), "y")
                .predict(draw.apply(2), PredictionOptions.defaults().novelty())
                .numbers("novelty");
        assertThat(Arrays.stream(novelty).filter(score -> score > 1).count()).isLessThan(15);
    }
}
