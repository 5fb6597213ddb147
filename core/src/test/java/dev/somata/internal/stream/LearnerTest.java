package dev.somata.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.somata.Classifier;
import dev.somata.Learner;
import dev.somata.MapLearner;
import dev.somata.Model;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.Som;
import dev.somata.encoder.Scaling;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.Mixture;
import dev.somata.lattice.Lattice;
import dev.somata.online.BadRowException;
import dev.somata.online.LearningOptions;
import dev.somata.online.Verdict;
import dev.somata.output.OutputFunction;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LearnerTest {
    static final List<String> INPUTS = List.of("a", "b"), TARGETS = List.of("y");
    static final LearningOptions KEEPING = LearningOptions.defaults(), FORGETTING = KEEPING.forget(600);
    static final RegressorTrainer PLAIN = Regressor.trainer()
            .plain()
            .lattice(Lattice.rect(7, 7))
            .scaling(Scaling.NONE)
            .outputFunction(OutputFunction.gaussian(0.5));

    @TempDir
    Path folder;

    /** Rows a, b, y of a noisy wave, with {@code a} from {@code low} to {@code high}, raised by {@code lift * b}. */
    static double[][] wave(int rows, long seed, double low, double high, double lift) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] cells = new double[rows][];
        for (int r = 0; r < rows; r++) {
            double a = random.nextDouble(low, high), b = random.nextDouble();
            cells[r] =
                    new double[] {a, b, Math.sin(4 * a) * Math.cos(3 * b) + lift * b + random.nextDouble(-0.02, 0.02)};
        }
        return cells;
    }

    static double[][] wave(int rows, long seed) {
        return wave(rows, seed, 0, 1, 0);
    }

    static Table table(double[][] rows) {
        return Table.of(List.of("a", "b", "y"), rows);
    }

    static Learner feed(Learner learner, double[][] rows) {
        for (double[] row : rows) {
            learner.learn(Arrays.copyOf(row, 2), row[2]);
        }
        return learner;
    }

    static double error(Regressor model, double[][] rows) {
        return model.evaluate(table(rows)).rmse();
    }

    static double liveError(Learner learner, double[][] rows) {
        return Math.sqrt(Arrays.stream(rows)
                .mapToDouble(row -> Math.pow(learner.predict(Arrays.copyOf(row, 2))[0] - row[2], 2))
                .average()
                .orElseThrow());
    }

    /** The deviation of the noise. */
    static final double NOISE = 0.02 / Math.sqrt(3);

    static final double[][] TEST = wave(1000, 99);
    static final Regressor FITTED = PLAIN.fit(table(wave(3000, 1)), TARGETS);

    static Stream<LearningOptions> memories() {
        return Stream.of(KEEPING, FORGETTING);
    }

    @Test
    void onAFrozenMapItMatchesTheOfflineReadout() {
        double[][] rows = wave(5000, 2);
        Som map = Som.trainer()
                .lattice(Lattice.rect(7, 7))
                .scaling(Scaling.NONE)
                .fit(table(rows).select(INPUTS));
        Regressor online = feed(PLAIN.map(map).learner(INPUTS, TARGETS), rows).regressor();
        assertThat(online.codebook().prototypes()).isDeepEqualTo(map.codebook().prototypes());
        assertThat(error(online, TEST))
                .isCloseTo(error(PLAIN.map(map).fit(table(rows), TARGETS), TEST), withinPercentage(2));
        assertThat(online.summary().rows()).isEqualTo(5000);
    }

    @Test
    void withNoOptionsItPredictsNothingAtFirstAndThenLearnsDownToTheNoise() {
        Learner learner = Regressor.trainer().learner(INPUTS, TARGETS);
        assertThat(learner.predict(new double[] {0, 0})).containsExactly(Double.NaN);
        assertThatThrownBy(learner::model).hasMessageContaining("no row");
        assertThat(liveError(feed(learner, wave(1200, 3)), TEST)).isLessThan(1.5 * NOISE);
    }

    @ParameterizedTest
    @MethodSource("memories")
    void tenRowsCountButLeaveAFittedModelAsGood(LearningOptions options) {
        Regressor after = feed(FITTED.learner(options), wave(10, 4)).regressor();
        assertThat(error(after, TEST))
                .isCloseTo(error(FITTED, TEST), withinPercentage(3))
                .isNotEqualTo(error(FITTED, TEST));
    }

    @Test
    void itForgetsOnlyWhereTheStreamGoesAndItsIntervalsFollow() {
        Learner learner = feed(FITTED.learner(FORGETTING), wave(4000, 5, 0, 1, 5));
        assertThat(liveError(learner, wave(1000, 6, 0, 1, 5))).isLessThan(1.3 * NOISE);
        feed(learner, wave(5000, 7, 0, 0.3, 5));
        assertThat(liveError(learner, wave(1000, 8, 0.5, 1, 5))).isLessThan(1.3 * NOISE);
        long covered = Arrays.stream(wave(2000, 9, 0, 0.3, 5))
                .filter(row -> {
                    Learner.Interval bounds = learner.interval(Arrays.copyOf(row, 2), 0.8);
                    return bounds.lower()[0] <= row[2] && row[2] <= bounds.upper()[0];
                })
                .count();
        assertThat(covered / 2000.0).isCloseTo(0.8, within(0.05));
    }

    @ParameterizedTest
    @MethodSource("memories")
    void theMapFollowsTheInputsToNewGroundAndKeepsTheOld(LearningOptions options) {
        Learner learner = feed(FITTED.learner(options), wave(9000, 10, 3, 4, 0));
        assertThat(liveError(learner, wave(1000, 11, 3, 4, 0))).isLessThan(1.5 * NOISE);
        assertThat(liveError(learner, TEST)).isLessThan(3 * NOISE);
        assertThat(learner.regressor().novelty(new double[] {3.5, 0.5})).isLessThan(1);
    }

    @Test
    void aModelFinerThanAnyRefitKeepsItsPrecisionAfterAMove() {
        Regressor fine = Regressor.trainer().effort(Effort.QUICK).fit(table(ripples(6000, 1, 0)), TARGETS);
        double[][] old = ripples(500, 2, 0), fresh = ripples(500, 3, 1);
        Learner learner = feed(fine.learner(KEEPING), ripples(1000, 4, 1));
        Regressor after = (Regressor) Model.load(saved(learner.regressor()));
        assertThat(Fit.of(after).predictor().readout().features().terms().get(0))
                .isInstanceOf(Mixture.class);
        assertThat(after.evaluate(table(old)).meanDistance())
                .isLessThan(1.5 * fine.evaluate(table(old)).meanDistance());
        assertThat(error(after, fresh)).isLessThan(0.3 * error(fine, fresh));
        // The last places lie where the two models are mixed.
        for (double a : new double[] {0.5, 1.5, 1.06, 1.08}) {
            double slope =
                    (after.predict(new double[] {a + 1e-5, 0.4})[0] - after.predict(new double[] {a - 1e-5, 0.4})[0])
                            / 2e-5;
            assertThat(after.jacobian(new double[] {a, 0.4})[0][0])
                    .isCloseTo(slope, within(0.01 + 0.01 * Math.abs(slope)));
        }
    }

    private Path saved(Regressor model) {
        model.save(folder.resolve("model.som"));
        return folder.resolve("model.som");
    }

    /** Rows of a wave that takes many units, with {@code a} from {@code low} to one more. */
    private static double[][] ripples(int rows, long seed, double low) {
        double[][] cells = wave(rows, seed, low, low + 1, 0);
        Arrays.stream(cells)
                .forEach(row -> row[2] = Math.sin(10 * (row[0] - 1) * row[1]) + Math.abs(Math.sin(9 * row[1])));
        return cells;
    }

    @Test
    void aFrozenMapStaysWhereItIs() {
        Regressor after = feed(FITTED.learner(KEEPING.freezeMap()), wave(2000, 10, 1, 2, 0))
                .regressor();
        assertThat(after.codebook().prototypes())
                .isDeepEqualTo(FITTED.codebook().prototypes());
    }

    @ParameterizedTest
    @MethodSource("memories")
    void standingStillLosesNothingAndTheCheckpointStopsGrowing(LearningOptions options) throws IOException {
        Learner learner = feed(PLAIN.learner(INPUTS, TARGETS, options), wave(30_000, 12));
        double before = error((Regressor) learner.save(folder.resolve("before.som")), TEST);
        feed(learner, wave(20_000, 13));
        for (int r = 0; r < 20_000; r++) {
            learner.learn(Arrays.copyOf(TEST[0], 2), TEST[0][2]);
        }
        assertThat(error((Regressor) learner.save(folder.resolve("after.som")), TEST))
                .isLessThan(1.1 * before);
        assertThat((double) Files.size(folder.resolve("after.som")))
                .isLessThan(1.2 * Files.size(folder.resolve("before.som")));
    }

    @Test
    void anArmThatStartsAtRestStillLearnsOnceItMoves() {
        Learner learner = Regressor.trainer().lattice(Lattice.rect(6, 6)).learner(INPUTS, TARGETS);
        for (int r = 0; r < 2000; r++) {
            learner.learn(Arrays.copyOf(TEST[0], 2), TEST[0][2]);
        }
        assertThat(liveError(feed(learner, wave(2000, 14)), TEST)).isLessThan(2 * NOISE);
    }

    @ParameterizedTest
    @MethodSource("memories")
    void savingAndLoadingAtAnyRowChangesNoByteOnAnyThreadCount(LearningOptions options) {
        double[][] rows = Stream.of(wave(1000, 15), wave(1500, 16, 2, 3, 1))
                .flatMap(Arrays::stream)
                .toArray(double[][]::new);
        Path whole = folder.resolve("whole.som"), pieces = folder.resolve("pieces.som");
        feed(PLAIN.threads(1).learner(INPUTS, TARGETS, options), rows).save(whole);
        Learner learner = PLAIN.threads(3).learner(INPUTS, TARGETS, options);
        for (int first = 0, length = 3; first < rows.length; first += length, length = Math.min(2 * length, 97)) {
            feed(learner, Arrays.copyOfRange(rows, first, Math.min(rows.length, first + length)))
                    .save(pieces);
            learner = Learner.load(pieces);
        }
        assertThat(pieces).hasSameBinaryContentAs(whole);
        assertThat(error(Regressor.load(pieces), TEST)).isEqualTo(error(learner.regressor(), TEST));
    }

    @Test
    void aRowThatIsNotFiniteIsRefusedAndChangesNothing() {
        Learner learner = feed(FITTED.learner(), wave(50, 17));
        learner.save(folder.resolve("before.som"));
        for (double[] bad :
                new double[][] {{Double.NaN, 0, 0}, {0, Double.POSITIVE_INFINITY, 0}, {0, 0, Double.NaN}, {0, 0, 1e300}
                }) {
            assertThatThrownBy(() -> feed(learner, new double[][] {bad}))
                    .isInstanceOf(BadRowException.class)
                    .hasMessageContaining("column");
        }
        assertThatThrownBy(() -> learner.learn(new double[3], 0)).isInstanceOf(BadRowException.class);
        learner.save(folder.resolve("after.som"));
        assertThat(folder.resolve("after.som")).hasSameBinaryContentAs(folder.resolve("before.som"));
    }

    @ParameterizedTest
    @CsvSource({
        "2, 2, -9999",
        "2, 0, 1e100",
        "9, 0, 1e100",
        "40, 2, 1e9",
        "1500, 2, -9999",
        "1500, 1, 1e100",
        "1500, 2, 4"
    })
    void oneWildValueAnywhereDoesNoHarm(int row, int column, double value) {
        double[][] rows = wave(2000, 18);
        rows[row][column] = value;
        assertThat(liveError(feed(PLAIN.learner(INPUTS, TARGETS), rows), TEST)).isLessThan(1.2 * NOISE);
    }

    @Test
    void wildTargetsThatKeepComingAreAChange() {
        Learner learner = FITTED.learner(FORGETTING);
        assertThat(learner.learn(new double[] {0.5, 0.5}, 500)).isEqualTo(Verdict.WILD_TARGET);
        // At this slope, the sliver beyond the remembered rows would hold all of the error.
        double[][] inside = Arrays.stream(wave(500, 20, 0, 1, 1000))
                .filter(row -> Math.abs(row[1] - 0.5) < 0.49)
                .toArray(double[][]::new);
        assertThat(liveError(feed(learner, wave(5000, 19, 0, 1, 1000)), inside)).isLessThan(2 * NOISE);
    }

    @Test
    void anotherThreadSeesOnlyWholeModelsAndNeverWaits() {
        Learner learner = FITTED.learner(FORGETTING);
        double[] probe = {0.4, 0.6};
        Set<Double> published = new HashSet<>(Set.of(learner.predict(probe)[0]));
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Set<Double>> reader = CompletableFuture.supplyAsync(() -> {
            Set<Double> seen = new HashSet<>();
            do {
                seen.add(learner.predict(probe)[0]);
                Thread.onSpinWait();
            } while (!done.get());
            return seen;
        });
        for (double[] row : wave(3000, 21, 0, 2, 1)) {
            feed(learner, new double[][] {row});
            published.add(learner.predict(probe)[0]);
        }
        done.set(true);
        assertThat(reader.join()).isSubsetOf(published);
        assertThat(published).hasSizeGreaterThan(10);
    }

    @Test
    void aClassifierTakesOnANewClassAndANewLevel() {
        SplittableRandom random = new SplittableRandom(22);
        double[] sizes = random.doubles(200, 0, 2).toArray();
        Table known = Table.ofNumbers("size", sizes)
                .beside(Table.ofText(
                        "soil",
                        IntStream.range(0, 200)
                                .mapToObj(r -> r % 3 == 0 ? "sand" : "clay")
                                .toArray(String[]::new)))
                .beside(Table.ofText(
                        "kind",
                        Arrays.stream(sizes)
                                .mapToObj(size -> size < 1 ? "small" : "tall")
                                .toArray(String[]::new)));
        Learner learner = Learner.of(
                Regressor.trainer()
                        .effort(Effort.QUICK)
                        .lattice(Lattice.rect(4, 4))
                        .forClasses()
                        .fit(known, "kind"),
                KEEPING);
        for (int r = 0; r < 600; r++) {
            double size = random.nextDouble(2);
            learner.learn(
                    new double[] {size, learner.level("soil", r % 2 == 0 ? "bog" : "clay")},
                    learner.level("kind", r % 2 == 0 ? "moss" : size < 1 ? "small" : "tall"));
        }
        learner.save(folder.resolve("kinds.som"));
        Table asked = Table.ofNumbers("size", 0.3, 1.7, 0.5).beside(Table.ofText("soil", "sand", "clay", "bog"));
        assertThat(Classifier.load(folder.resolve("kinds.som")).predict(asked).text("predicted_kind"))
                .containsExactly("small", "tall", "moss");
        assertThat(learner.predict(new double[] {0.5, learner.level("soil", "bog")}))
                .containsExactly(learner.level("kind", "moss"));
    }

    @Test
    void aModelWithGapsAndALogarithmicTargetFollowsItsTargetPastItsOldRange() {
        Function<double[][], double[][]> amounts = rows -> IntStream.range(0, rows.length)
                .mapToObj(r -> new double[] {
                    rows[r][0], r % 10 == 0 ? Double.NaN : rows[r][1], Math.exp(6 * rows[r][0] + 0.1 * rows[r][2])
                })
                .toArray(double[][]::new);
        Regressor model = Regressor.trainer()
                .effort(Effort.QUICK)
                .lattice(Lattice.rect(5, 5))
                .fit(table(amounts.apply(wave(400, 23))), TARGETS);
        Learner learner = feed(model.learner(), amounts.apply(wave(3000, 24, 0, 1.3, 0)));
        assertThat(learner.predict(new double[] {1.25, Double.NaN})[0]).isCloseTo(Math.exp(7.5), withinPercentage(10));
    }

    @Test
    void aMapGoesOnGentlyIgnoresAWildRowAndResumesExactly() {
        Som map = Som.trainer().lattice(Lattice.rect(5, 5)).fit(table(wave(500, 25)));
        double[][] moved = wave(4000, 26, 0.5, 1.5, 0);
        MapLearner whole = map.learner();
        assertThat(map.learner().learn(new double[] {1e9, 0, 0})).isEqualTo(Verdict.WILD_INPUT);
        whole.learn(moved[0]);
        assertThat(whole.model().assess(table(TEST)).quality().quantizationError())
                .isCloseTo(map.assess(table(TEST)).quality().quantizationError(), withinPercentage(1));
        whole.save(folder.resolve("map.som"));
        MapLearner resumed = MapLearner.load(folder.resolve("map.som"));
        Arrays.stream(moved).forEach(row -> List.of(whole, resumed).forEach(learner -> learner.learn(row)));
        assertThat(resumed.model().prototypes()).isDeepEqualTo(whole.model().prototypes());
        assertThat(whole.model().quality().quantizationError())
                .isLessThan(0.8 * map.assess(table(moved)).quality().quantizationError());
    }
}
