package dev.somata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.somata.check.DataException;
import dev.somata.encoder.Scaling;
import dev.somata.internal.map.Annealing;
import dev.somata.internal.map.MapPlanner;
import dev.somata.lattice.Lattice;
import dev.somata.lattice.Neighbourhood;
import dev.somata.map.Codebook;
import dev.somata.map.Decay;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rows;
import dev.somata.map.Rule;
import dev.somata.map.Start;
import dev.somata.quality.Quality;
import dev.somata.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small inputs whose right answers are known. */
class SomCasesTest {
    private static final double GAP = Double.NaN;
    private static final SomTrainer UNSCALED = Som.trainer().scaling(Scaling.NONE);

    @TempDir
    Path folder;

    private static Som chain(Match match, double[]... prototypes) {
        return Som.of(Codebook.of(Lattice.chain(prototypes.length), match, prototypes));
    }

    private static Som chain(double... prototypes) {
        return chain(Match.EUCLIDEAN, column(prototypes));
    }

    private static double[][] column(double... values) {
        return Arrays.stream(values).mapToObj(value -> row(value)).toArray(double[][]::new);
    }

    private static double[] row(double... values) {
        return values;
    }

    private static Table table(double[]... rows) {
        return Table.of(rows);
    }

    private Som reloaded(Som map) {
        map.save(folder.resolve("map.som"));
        return Som.load(folder.resolve("map.som"));
    }

    @Test
    void aSavedMapScoresARowAndItsFileStaysTheSame() throws IOException {
        Som map = reloaded(chain(0, 10));
        byte[] before = Files.readAllBytes(folder.resolve("map.som"));
        assertThat(map.predict(row(9))).isEqualTo(new Som.Placement(1, 0, 1, 1, 0));
        assertThat(map.predict(column(9)).names()).containsExactly("unit", "unit_row", "unit_column", "distance");
        assertThat(map.predict(column(9)).toRows()[0]).containsExactly(1, 0, 1, 1);
        assertThat(folder.resolve("map.som")).hasBinaryContent(before);
    }

    @Test
    void columnsAreFoundByName() {
        Table table = Table.of(List.of("a", "b"), MapData.box(50, 1, 1, 3));
        Som map = Som.fit(table);
        Table shuffled = table.select(List.of("b", "a")).beside(Table.ofNumbers("extra", new double[50]));
        assertThat(map.predict(shuffled).toRows())
                .isDeepEqualTo(map.predict(table).toRows());
        assertThatThrownBy(() -> map.predict(table.select(List.of("a"))))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"b\"");
    }

    @Test
    void aUnitTakesTheLabelOfMostOfItsRowsAsItWasWritten() {
        Table table = Table.ofNumbers("x", 0, 0, 0, 10, 10, 10)
                .beside(Table.ofNumbers("code", 7, 7, 3, -1, -1, GAP))
                .beside(Table.ofText("name", "007", "7", "007", "no fire", null, null));
        Som map = reloaded(UNSCALED.start(Codebook.of(Lattice.chain(3), column(0, 8, 10)))
                .epochs(0)
                .labels("code", "name")
                .fit(table));
        Table predicted = map.predict(Table.ofNumbers("x", 1, 8), MapColumn.LABEL);
        assertThat(predicted.text("predicted_code")).containsExactly("7", "-1");
        assertThat(predicted.text("predicted_name")).containsExactly("007", "no fire");
    }

    @Test
    void theQuantizationErrorIsADistanceNotItsSquare() {
        assertThat(chain(Match.EUCLIDEAN, row(1, 2, 3, 4))
                        .assess(table(row(5, 6, 7, 8)))
                        .quality()
                        .quantizationError())
                .isEqualTo(8);
        assertThat(chain(Match.MANHATTAN, row(1, 2, 3, 4))
                        .assess(table(row(5, 6, 7, 8)))
                        .quality()
                        .quantizationError())
                .isEqualTo(16);
    }

    @Test
    void measuresUseTheMapsOwnMatch() {
        Quality quality = chain(Match.COSINE, row(10, 0), row(1, 1))
                .assess(table(row(1, 0)))
                .quality();
        assertThat(quality.hits()).containsExactly(1, 0);
        assertThat(quality.quantizationError()).isZero();
    }

    @Test
    void explainedVarianceAndKaskiLagusFollowTheirDefinitions() {
        // The row at 1 wins unit 0, and its second best is unit 2, by way of unit 1: 1 + 10 + 7.
        Quality quality = chain(0, 10, 3).assess(table(row(1), row(9))).quality();
        assertThat(quality.kaskiLagus()).isEqualTo((18 + (1 + 7)) / 2.0);
        assertThat(quality.explainedVariance()).isEqualTo(1 - 2.0 / 32);
        assertThat(quality.topographicError()).isEqualTo(0.5);
        assertThat(quality.deadUnits()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"11,7", "7,11"})
    void aHexLatticeLaidOnItselfHasNoTopographicError(int rows, int columns) {
        Lattice lattice = Lattice.hex(rows, columns);
        double[][] places = IntStream.range(0, 77)
                .mapToObj(unit -> row(lattice.x(unit), lattice.y(unit)))
                .toArray(double[][]::new);
        Som map = Som.of(Codebook.of(lattice, places)).assess(table(places));
        assertThat(map.quality().topographicError()).isZero();
        assertThat(map.predict(table(row(3.3, 2.8)), MapColumn.COORDINATES)
                        .select(List.of("map_x", "map_y"))
                        .toRows()[0])
                .containsExactly(row(3.3, 2.8), within(1e-6));
    }

    @ParameterizedTest
    @EnumSource(Match.class)
    void storedHitsEqualThoseOfAFreshPrediction(Match match) {
        double[][] rows = MapData.blobs(2500, 3, 4, 1);
        Som map = reloaded(Som.trainer().match(match).epochs(5).fit(rows));
        long[] hits = new long[map.lattice().units()];
        Arrays.stream(map.predict(rows).numbers("unit")).forEach(unit -> hits[(int) unit]++);
        assertThat(map.quality().hits()).isEqualTo(hits);
        assertThat(map.quality().rows()).isEqualTo(2500);
    }

    @Test
    void largeValuesKeepTheirPrecision() {
        double[] far = {1e8 + 0.1, 1e8 + 0.2};
        for (Som map : List.of(chain(Match.EUCLIDEAN, row(1e8, 1e8), far), UNSCALED.fit(new double[][] {far}))) {
            assertThat(map.predict(far).distance()).isZero();
            assertThat(reloaded(map).predict(far).distance()).isZero();
        }
    }

    @Test
    void aRowFarFromTheMapStillGetsItsNearestUnit() {
        Som map = chain(0, 1, 2, 3);
        assertThat(map.predict(row(1e12))).isEqualTo(new Som.Placement(3, 0, 3, 1e12 - 3, 2));
        assertThat(map.predict(column(1e12, 1.2, -1e12)).numbers("unit")).containsExactly(3, 1, 0);
    }

    @Test
    void aGapTakesNoPartInTheSearchAndIsFilledFromTheWinner() {
        Som map = chain(Match.EUCLIDEAN, row(0, 0), row(10, 20));
        assertThat(map.predict(row(9, GAP)).unit()).isOne();
        assertThat(map.impute(table(row(9, GAP), row(1, 2), row(GAP, GAP))).toRows())
                .isDeepEqualTo(new double[][] {{9, 20}, {1, 2}, {5, 10}});
    }

    @Test
    void aNumberThatStandsForAGapIsImputedAndIsInNoMean() {
        double[] a = IntStream.range(0, 24).mapToDouble(r -> r < 21 ? r : -999).toArray();
        Table table = Table.ofNumbers("a", a)
                .beside(Table.ofNumbers(
                        "b", IntStream.range(0, 24).mapToDouble(r -> r % 5).toArray()));
        Som map = UNSCALED.lattice(Lattice.rect(1, 1)).fit(table);
        assertThat(map.impute(table).numbers("a")[23]).isCloseTo(10, within(1e-5));
        assertThat(map.overlay(table, "a")).containsExactly(10);
        assertThat(map.summarizeUnits(table).numbers("mean_a")).containsExactly(10);
    }

    @Test
    void aGapTakesNoPartInTheUpdate() {
        Som map = UNSCALED.lattice(Lattice.rect(1, 1)).fit(new double[][] {{1, 10}, {3, GAP}});
        assertThat(map.prototypes()[0]).containsExactly(2, 10);
    }

    @Test
    void aCategoryIsImputedAndAnUnseenOneStillGetsAUnit() {
        Table table = Table.ofNumbers("x", 0, 1, 10, 11).beside(Table.ofText("kind", "low", "low", "high", "high"));
        Som map = Som.trainer().inputs("x", "kind").fit(table);
        Table asked = Table.ofNumbers("x", 0, 11, 5).beside(Table.ofText("kind", null, null, "new"));
        assertThat(map.impute(asked).text("kind")).containsExactly("low", "high", "new");
        assertThat(map.predict(asked).numbers("distance")[2]).isFinite();
    }

    @Test
    void moreUnitsThanRowsGiveFinitePrototypes() {
        for (Rule rule : Rule.values()) {
            Som map = Som.trainer().lattice(Lattice.rect(5, 5)).rule(rule).fit(MapData.box(3, 1, 1, 1));
            assertThat(Arrays.stream(map.prototypes()).flatMapToDouble(Arrays::stream))
                    .hasSize(50)
                    .allMatch(Double::isFinite);
        }
    }

    @Test
    void aMapThatCannotFitIsRefusedWithTheMemoryItWouldNeed() {
        double[][] wide = new double[2][375_000];
        assertThatThrownBy(() -> Som.trainer().lattice(Lattice.rect(128, 128)).fit(wide))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("GB of memory");
    }

    @ParameterizedTest
    @EnumSource(Decay.class)
    void theLastUpdateUsesExactlyTheLastRadiusAndRate(Decay decay) {
        MapTraining training = MapTraining.defaults()
                .rule(Rule.ONLINE)
                .radius(5, 1)
                .rate(0.5, 0.01)
                .epochs(3)
                .radiusDecay(decay)
                .rateDecay(decay);
        Annealing annealing =
                MapPlanner.of(training).plan(Rows.of(MapData.box(10, 1, 1))).annealing();
        assertThat(annealing.steps()).isEqualTo(30);
        assertThat(List.of(annealing.couplingAt(0).radius(), annealing.rateAt(0)))
                .containsExactly(5.0, 0.5);
        assertThat(List.of(annealing.couplingAt(29).radius(), annealing.rateAt(29)))
                .containsExactly(1.0, 0.01);
        assertThat(annealing.rateAt(28)).isGreaterThan(0.01);
    }

    @ParameterizedTest
    @CsvSource({"BATCH,GAUSSIAN,0", "BATCH,BUBBLE,1", "ONLINE,GAUSSIAN,0.5", "ONLINE,MEXICAN_HAT,2"})
    void prototypesStayWithinTheDatasRange(Rule rule, Neighbourhood neighbourhood, double lastRadius) {
        double[][] rows = MapData.box(200, 2, 1, 1, 1);
        Arrays.stream(rows).forEach(row -> row[2] = Math.rint(row[2] * 0.7));
        Som map = UNSCALED.rule(rule)
                .neighbourhood(neighbourhood)
                .radius(3, lastRadius)
                .epochs(10)
                .fit(rows);
        assertThat(Arrays.stream(map.prototypes()).flatMapToDouble(Arrays::stream))
                .allMatch(value -> value >= 0 && value <= 1);
    }

    @Test
    void thePcaStartLiesInThePrincipalPlane() {
        double[][] rows = {{106, 108, 100}, {94, 92, 100}, {100, 100, 102}, {100, 100, 98}};
        double[][] start = UNSCALED.lattice(Lattice.rect(3, 5))
                .start(Start.PCA)
                .epochs(0)
                .fit(rows)
                .prototypes();
        assertThat(start[7]).containsExactly(row(100, 100, 100), within(1e-9));
        assertThat(Arrays.asList(start)).allMatch(w -> Math.abs(0.8 * (w[0] - 100) - 0.6 * (w[1] - 100)) < 1e-9);
        assertThat(Math.abs(0.6 * (start[9][0] - start[5][0]) + 0.8 * (start[9][1] - start[5][1])))
                .isCloseTo(2 * Math.sqrt(50), within(1e-9));
        assertThat(Math.abs(start[12][2] - start[2][2])).isCloseTo(2 * Math.sqrt(2), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void everyUnitOfAHexMapGetsAPrototypeOfItsOwn(int columns) {
        Som map = Som.trainer().lattice(Lattice.hex(5, 7)).fit(MapData.box(1000, 3, Arrays.copyOf(row(1, 1), columns)));
        assertThat(Arrays.stream(map.prototypes())
                        .map(w -> Math.round(1e4 * w[0]) + "," + Math.round(1e4 * w[columns - 1]))
                        .distinct())
                .hasSize(35);
    }

    @Test
    void theUMatrixHasACellForEveryUnitAndEdge() {
        assertThat(chain(0, 1, 4).uMatrix().cells()[0]).containsExactly(1, 1, 2, 3, 3);
        double[][] grid = IntStream.range(0, 24)
                .mapToObj(unit -> row(4 * (unit % 4), 3 * Math.floorDiv(unit, 4)))
                .toArray(double[][]::new);
        double[][] cells =
                Som.of(Codebook.of(Lattice.rect(6, 4), grid)).uMatrix().cells();
        assertThat(cells).hasDimensions(11, 7);
        assertThat(row(cells[0][1], cells[1][0], cells[1][1])).containsExactly(4, 3, 5);
    }

    @Test
    void anUnusedColumnCanBeLaidOverTheMap() {
        assertThat(chain(0, 10).overlay(table(row(1, 4), row(2, 6), row(9, 7)), "x2"))
                .containsExactly(5, 7);
    }

    @ParameterizedTest
    @EnumSource(Rule.class)
    void oneSeedGivesTheSameBytesOnAnyThreadCount(Rule rule) throws IOException {
        double[][] rows = MapData.blobs(9000, 4, 5, 2);
        Set<String> files = new HashSet<>();
        for (int threads : new int[] {1, 2, 8}) {
            reloaded(Som.trainer()
                    .lattice(Lattice.hex(8, 9))
                    .rule(rule)
                    .start(Start.RANDOM)
                    .epochs(4)
                    .seed(7)
                    .threads(threads)
                    .fit(rows));
            files.add(Arrays.toString(Files.readAllBytes(folder.resolve("map.som"))));
        }
        assertThat(files).hasSize(1);
    }
}
