package dev.somata.report;

import static dev.somata.report.Specimens.CLASSIFIER;
import static dev.somata.report.Specimens.MAP;
import static dev.somata.report.Specimens.REGRESSOR;
import static dev.somata.report.Specimens.TABLE;
import static dev.somata.report.Specimens.drawn;
import static dev.somata.report.Specimens.shading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.somata.Regressor;
import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.check.DataException;
import dev.somata.internal.model.Fit;
import dev.somata.lattice.Lattice;
import dev.somata.output.OutputFunction;
import dev.somata.report.internal.figure.Shading;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class ReportTest {
    private static Som chain(double... prototypes) {
        return Som.of(Table.ofNumbers("x", prototypes), Lattice.chain(prototypes.length));
    }

    private static Document parsed(String svg) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(StandardCharsets.UTF_8)));
    }

    @Test
    void theUMatrixWithEdgesHasACellBetweenAnyTwoUnits() {
        assertThat(drawn(Report.of(chain(0, 1, 4)), "u-matrix-edges")).containsExactly(1, 1, 2, 3, 3);
        assertThat(drawn(Report.of(MAP), "u-matrix-edges")).hasSize(11 * 15);
    }

    @Test
    void aColumnThatTrainingDidNotUseShowsTheMeanOfEachUnitsRows() {
        Table data = Table.ofNumbers("x", 1, 2, 9, 9).beside(Table.ofNumbers("other", 4, 6, 7, Double.NaN));
        Report report = Report.of(chain(0, 10, 50), data);
        assertThat(drawn(report, "planes", "other")).containsExactly(5, 7, Double.NaN);
        assertThat(drawn(report, "hits")).containsExactly(2, 2, Double.NaN);
    }

    @Test
    void aMapsPlaneHoldsItsPrototypesInTheColumnsOwnUnits() {
        assertThat(drawn(Report.of(MAP), "planes", "B"))
                .containsExactly(Arrays.stream(MAP.prototypes())
                        .mapToDouble(prototype -> prototype[1])
                        .toArray());
    }

    @Test
    void aMixedUnitIsDividedByItsLabelsShares() {
        Table data = Table.ofNumbers("x", 1, 1, 1, 1, 9).beside(Table.ofText("label", "b", "b", "b", "a", "a"));
        Shading.Shares shares = (Shading.Shares) shading(Report.of(chain(0, 10), data), "classes");
        assertThat(shares.levels()).containsExactly("a", "b");
        assertThat(shares.shares()).isDeepEqualTo(new double[][] {{0.25, 1}, {0.75, 0}});
        assertThat(shares.coats().get(0).shades()).containsExactly(1, 0);
        assertThat(shares.coats().get(1).percents()).containsExactly(25, 0);
    }

    @Test
    void aFineOrFoldedModelIsDrawnOnASmootherMapOfAllItsRows() {
        Report report = Report.of(Specimens.FINE);
        double[] hits = drawn(report, "hits");
        assertThat(hits.length).isBetween(60, 128);
        assertThat(Arrays.stream(hits).filter(Double::isFinite).sum()).isEqualTo(500);
        assertThat(drawn(Report.of(Specimens.FINE, TABLE), "hits")).containsExactly(hits);
        assertThat(report.html()).doesNotContain("The map is folded");
    }

    @Test
    void theSettingsNameAnOutputFunctionWithAWidthForEachUnit() {
        Regressor model = Regressor.trainer()
                .plain()
                .map(MAP)
                .outputFunction(OutputFunction.gaussian(2).withUnitWidths(MAP.unitWidths()))
                .fit(TABLE, "y");
        assertThat(Report.of(model).html()).contains("gaussian, width 2, scaled for each unit");
    }

    @Test
    void aClassThatIsWrittenAsANumberIsNeverAveraged() {
        double[] digits =
                Arrays.stream(TABLE.numbers("c")).map(c -> c < 0.5 ? 4 : 8).toArray();
        Table data = TABLE.select(List.of("a", "b")).beside(Table.ofNumbers("digit", digits));
        SomTrainer trainer = Som.trainer().lattice(Lattice.rect(3, 3)).inputs("a", "b");
        assertThat(((Shading.Shares) shading(Report.of(trainer.labels("digit").fit(data), data), "classes")).levels())
                .containsExactly("4", "8");
        assertThat(((Shading.Shares) shading(Report.of(trainer.fit(data), data), "planes", "digit")).levels())
                .containsExactly("4", "8");
    }

    @Test
    void anInputThatTheModelReadsAsCodesIsDrawnAsClassesWithAndWithoutData() {
        double[]
                codes =
                        Arrays.stream(TABLE.numbers("c"))
                                .map(c -> Math.floor(8 * c))
                                .toArray(),
                a = TABLE.numbers("a");
        double[] effects = {5, -3, 4, -6, 2, 7, -5, 1};
        Table data = Table.ofNumbers("a", a)
                .beside(Table.ofNumbers("code", codes))
                .beside(Table.ofNumbers(
                        "y",
                        IntStream.range(0, a.length)
                                .mapToDouble(r -> effects[(int) codes[r]] + a[r] + Math.sin(r * r))
                                .toArray()));
        Regressor model = Regressor.trainer().effort(Effort.QUICK).fit(data, "y");
        assertThat(Fit.of(model).predictor().encoder().codes(1)).hasSize(8);
        for (Report report : List.of(Report.of(model), Report.of(model, data))) {
            assertThat(((Shading.Shares) shading(report, "planes", "code")).levels())
                    .containsExactly("0", "1", "2", "3", "4", "5", "6", "7");
        }
    }

    @Test
    void anIgnoredLabelIsNotDrawnFromTheMapEither() {
        assertThat(Report.of(MAP, TABLE).ignore("KIND", "na*").html()).doesNotContain("\"kind\"", "secret");
        assertThat(Report.of(MAP).ignore("kind").views()).doesNotContain("classes");
        assertThatThrownBy(() -> Report.of(MAP).ignore("kin").views()).hasMessageContaining("no column \"kin\"");
    }

    @Test
    void withoutRowsAMapWithAUnitForEachRowShowsNoneOfThem() {
        Table few = TABLE.slice(0, 40).select(List.of("a", "b"));
        Som map = Som.trainer().lattice(Lattice.rect(8, 8)).radius(3, 0.05).fit(few);
        DoublePredicate isARow =
                drawn -> Arrays.stream(few.numbers("a")).anyMatch(cell -> Math.abs(cell - drawn) < 1e-5);
        assertThat(Arrays.stream(drawn(Report.of(map), "planes", "a")).anyMatch(isARow))
                .isTrue();
        assertThat(Report.of(map).html()).contains("many of which stand for one row");
        for (Report report : List.of(Report.of(map), Report.of(map, few))) {
            double[] drawn = drawn(report.withoutRows(), "planes", "a");
            assertThat(Arrays.stream(drawn).noneMatch(isARow)).isTrue();
            assertThat(Arrays.stream(drawn).distinct().count()).isBetween(2L, 8L);
        }
    }

    @Test
    void theResponseToACategoryIsItsEffectOnTheTarget() throws Exception {
        String text = parsed(Report.of(REGRESSOR).plot("response", "kind").svg())
                .getDocumentElement()
                .getTextContent();
        Matcher effects = Pattern.compile("high\\+([\\d.]+)low-([\\d.]+)").matcher(text);
        assertThat(effects.find()).as(text).isTrue();
        assertThat(Double.parseDouble(effects.group(1)) + Double.parseDouble(effects.group(2)))
                .isCloseTo(2, within(0.1));
    }

    @Test
    void eachKindOfModelHasItsViews() {
        assertThat(Report.of(MAP).views())
                .contains("u-matrix", "hits", "clusters", "classes", "planes", "training", "heat-map", "stars", "tree");
        assertThat(Report.of(REGRESSOR).views())
                .contains("prediction", "error", "errors", "relevance", "response", "training")
                .doesNotContain("residuals");
        assertThat(Report.of(REGRESSOR, TABLE).views()).contains("predicted-vs-true", "residuals");
        assertThat(Report.of(CLASSIFIER, TABLE).views()).contains("confusion", "classes", "prediction");
        assertThat(Report.of(REGRESSOR, TABLE.select(REGRESSOR.inputs().names()))
                        .views())
                .doesNotContain("residuals");
    }

    @Test
    void everyViewIsWellFormedSvgWithoutAStrayNumber() throws Exception {
        Som hostile = Som.trainer().lattice(Lattice.chain(40)).fit(Specimens.hostile());
        for (Report report : List.of(
                Report.of(MAP, TABLE),
                Report.of(REGRESSOR, TABLE),
                Report.of(REGRESSOR, TABLE).withoutRows(),
                Report.of(CLASSIFIER, TABLE),
                Report.of(hostile, Specimens.hostile()),
                Report.of(chain(3)))) {
            for (String view : report.views()) {
                String svg = report.plot(view).svg();
                assertThat(svg).as(view).doesNotContain("NaN", "Infinity", "E1");
                assertThat(parsed(svg).getElementsByTagName("text").getLength()).isGreaterThan(1);
                assertThat(parsed(svg).getElementsByTagName("img").getLength()).isZero();
            }
        }
    }

    @Test
    void aPageSaysThatItContainsRowsAndCanLeaveThemOut() {
        assertThat(Report.of(REGRESSOR, TABLE).html()).contains("This page contains rows", "secret", "<circle");
        String without = Report.of(REGRESSOR, TABLE).withoutRows().html();
        assertThat(without)
                .doesNotContain("This page contains rows", "secret")
                .doesNotContainPattern("data-rows?=\"\\d");
    }

    @Test
    void withoutRowsNoCellShowsASingleRowsValueOrARareLabel() {
        Table data = Table.ofNumbers("x", 0, 10, 10, 10, 10, 10)
                .beside(Table.ofNumbers("salary", 900, 12, 12, 12, 12, 12))
                .beside(Table.ofText("job", "boss", "clerk", "clerk", "clerk", "clerk", "clerk"));
        Report report = Report.of(chain(0, 10), data).withoutRows();
        assertThat(drawn(report, "planes", "salary")).containsExactly(160, 160);
        assertThat(report.html()).contains("clerk").doesNotContain("boss");
    }

    @Test
    void withoutDataAUnitThatWonOneTrainingRowDoesNotGiveItAway() {
        Table few = TABLE.slice(0, 60);
        Regressor model = Regressor.trainer()
                .effort(Effort.QUICK)
                .lattice(Lattice.rect(8, 8))
                .inputs("a", "b")
                .fit(few, "y");
        assertThat(Fit.of(model).unitStatistics().hits()).contains(1);
        for (double drawn : drawn(Report.of(model), "planes", "a")) {
            assertThat(Arrays.stream(few.numbers("a"))).noneMatch(cell -> Math.abs(cell - drawn) < 1e-9);
        }
    }

    @Test
    void thePageSaysHowMuchOfTheDataTheModelLearnedFromOrThatThisIsUnknown() {
        Regressor model = Regressor.trainer()
                .effort(Effort.QUICK)
                .lattice(Lattice.rect(12, 12))
                .inputs("a", "b")
                .fit(TABLE.slice(0, 300), "y");
        Function<Table, String> page =
                data -> Report.of(model, data).withoutRows().html();
        assertThat(page.apply(TABLE.slice(0, 300))).contains("All 300 rows", "300 rows, which the model learned from");
        assertThat(page.apply(TABLE.slice(50, 250))).contains("All 200 rows");
        assertThat(page.apply(TABLE)).contains("At least 300 of the 500 rows");
        for (Table other : List.of(TABLE.slice(300, 500), TABLE.slice(150, 450), TABLE.slice(300, 303))) {
            assertThat(page.apply(other)).contains("is unknown", "may have learned from");
        }
    }

    @Test
    void thePageIsTheSameOnAnyNumberOfThreads() {
        assertThat(Report.of(REGRESSOR, TABLE).threads(3).html())
                .isEqualTo(Report.of(REGRESSOR, TABLE).threads(1).html());
    }

    @Test
    void anUnhealthyMapSaysSoInPlainWords() {
        Som collapsed = Som.trainer()
                .lattice(Lattice.rect(6, 6))
                .inputs("a", "b")
                .radius(30, 30)
                .fit(TABLE);
        assertThat(Report.of(collapsed).html()).contains("The map has collapsed");
        assertThat(Report.of(MAP).html()).contains("The map is healthy.");
    }

    @Test
    void anUnknownViewOrColumnIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> Report.of(REGRESSOR).plot("residuals"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("without data", "relevance");
        assertThatThrownBy(() -> Report.of(MAP).plot("planes", "nothing")).hasMessageContaining("\"a\", \"b\", \"c\"");
    }

    @Test
    void dataThatCannotBePlacedIsRefused() {
        assertThatThrownBy(() -> Report.of(MAP, TABLE.slice(0, 0)).html())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("no rows");
        assertThatThrownBy(() -> Report.of(MAP, TABLE.select(List.of("a", "b"))).html())
                .hasMessageContaining("no column \"c\"");
    }
}
