package dev.somata.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.Som;
import dev.somata.io.Tables;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapCommandsTest {
    private Terminal terminal;

    @BeforeEach
    void writeATable(@TempDir Path folder) {
        terminal = new Terminal(folder);
        terminal.write("plants.csv", Terminal.plants());
    }

    @Test
    void mapObeysItsOptionsAndReportsItsQuality() {
        Terminal.Run run = terminal.run(
                "map plants.csv -o a.som --inputs height,width --grid 4x3 --lattice hex --rule online --epochs 7 --radius 2:0.5 --rate 0.4:0.02 --init sample --json");
        assertThat(run.output())
                .contains(
                        "\"kind\": \"hex\"",
                        "\"rule\": \"online\"",
                        "\"start\": \"sample\"",
                        "\"health\"",
                        "\"kernel\"",
                        "\"read\"");
        assertThat(run.number("rows")).isEqualTo(60);
        assertThat(run.number("epochs")).isEqualTo(7);
        assertThat(run.number("quantization_error")).isBetween(0.0, 1.0);
    }

    @Test
    void predictGivesEachRowItsUnit() {
        terminal.run("map plants.csv -o a.som --inputs height,width --grid 4x3").output();
        Som som = Som.load(terminal.file("a.som"));
        Som.Placement place = som.predict(new double[] {9, 2});
        List<String> lines = terminal.pipe(
                        "Width,name,HEIGHT\n2,oak,9\n", "predict a.som - --keep name --columns label")
                .lines();
        assertThat(lines).hasSize(2).startsWith("name,unit,unit_row,unit_column,distance,predicted_kind");
        assertThat(lines.get(1))
                .startsWith("oak," + place.unit() + "," + place.row() + "," + place.column() + ",")
                .endsWith(",tree");
    }

    @Test
    void inspectMeasuresTheMapOnOtherRows() {
        double trained = terminal.run("map plants.csv -o a.som --inputs height,width --json")
                .number("quantization_error");
        assertThat(terminal.run("inspect a.som --json").number("quantization_error"))
                .isEqualTo(trained);
        terminal.write("far.csv", "height,width\n90,20\n80,30\n");
        assertThat(terminal.run("inspect a.som far.csv --json").number("quantization_error"))
                .isGreaterThan(5 * trained);
    }

    @Test
    void imputeFillsOnlyTheGapsInTheMapsInputs() {
        terminal.write("units.csv", "a,b\n0,0\n10,20\n");
        terminal.run("map units.csv -o a.som --codebook units.csv --epochs 0 --scale none")
                .output();
        assertThat(terminal.pipe("id,b,note,a\n007,NA,1.50,9\n008,3,,1\n", "impute a.som -")
                        .lines())
                .containsExactly("id,b,note,a", "007,20,1.50,9", "008,3,,1");
    }

    @Test
    void aMapGoesOnFromAnotherMapsPrototypes() {
        double error = terminal.run("map plants.csv -o a.som --inputs width,height --grid 3x4 --lattice hex --json")
                .number("quantization_error");
        Terminal.Run again = terminal.run("map plants.csv -o b.som --codebook a.som --epochs 0 --json");
        assertThat(again.number("quantization_error")).isCloseTo(error, within(1e-6));
        assertThat(again.output()).contains("\"hex\"");
        for (String exported : List.of("a.wts", "a.csv")) {
            terminal.run("export a.som -o " + exported).output();
            assertThat(terminal.run("map plants.csv -o b.som --inputs width,height --epochs 0 --json --codebook "
                                    + exported)
                            .number("quantization_error"))
                    .isCloseTo(error, within(1e-6));
        }
        terminal.run("map plants.csv -o b.som --codebook a.som --grid 5x5").failsWith(2, "3x4");
        terminal.run("map plants.csv -o b.som --codebook a.som --init pca").failsWith(2, "--codebook");
    }

    @Test
    void predictWritesClustersAnomaliesAndActivities() {
        terminal.run(
                        "map plants.csv -o a.som --inputs height --grid 1x4 --label id --column-weight height=2 --neighbourhood bubble --radius-decay linear")
                .output();
        List<String> lines = terminal.pipe(
                        "height\n2.5\n90\n", "predict a.som - --columns anomaly,label --clusters 2 --activities bmu")
                .lines();
        assertThat(lines.get(0))
                .endsWith("distance,cluster,predicted_id,anomaly,activity_0,activity_1,activity_2,activity_3");
        String[] small = lines.get(1).split(",", -1), huge = lines.get(2).split(",", -1);
        assertThat(small[4]).isNotEqualTo(huge[4]);
        assertThat(small[5]).matches("0\\d\\d");
        assertThat(Double.parseDouble(huge[6])).isGreaterThan(0.99);
        assertThat(small[7 + Integer.parseInt(small[0])]).isEqualTo("1");
    }

    @Test
    void settingsThatCannotWorkAreRefusedWithTheCause() {
        terminal.run("map plants.csv -o a.som --grid 5x4 --lattice hex --wrap torus -q")
                .failsWith(2, "even number of rows");
        terminal.run("map plants.csv -o a.som --rule batch --neighbourhood mexican-hat -q")
                .failsWith(2, "online rule");
        terminal.run("map plants.csv -o a.som --grid 2x2 --clusters 5 -q").failsWith(2, "5 clusters");
        terminal.run("map plants.csv -o a.som --column-weight hieght=2 -q").failsWith(2, "height");
    }

    @Test
    void severalFilesPatternsAndAListOfColumnsGoToParquet() {
        terminal.write("more.csv", Terminal.plants());
        terminal.write("columns.txt", "height\r\n\nw?d*\n");
        assertThat(terminal.run("map plants.csv more.csv -o a.som --grid 2x2 --json --inputs @"
                                + terminal.file("columns.txt"))
                        .number("rows"))
                .isEqualTo(120);
        assertThat(Som.load(terminal.file("a.som")).inputs().names()).containsExactly("height", "width");
        for (int run = 0; run < 2; run++) {
            terminal.run("predict a.som plants.csv more.csv --keep file,h* -o units.parquet")
                    .output();
        }
        Table units = Tables.read(terminal.file("units.parquet"));
        assertThat(units.names()).startsWith("file", "height", "unit");
        assertThat(units.text("file")).startsWith("plants.csv").endsWith("more.csv");
    }

    @Test
    void summarizeGivesEachFilesSharesByCluster() {
        terminal.write("more.csv", "height,width\n9,2\n9,2\n");
        terminal.run("map plants.csv -o a.som --layer size=height,width:2 --transform width=asinh:5 --clusters 2")
                .output();
        List<String> lines = terminal.run("summarize a.som more.csv --per file --columns height")
                .lines();
        assertThat(lines)
                .hasSize(3)
                .startsWith("file,cluster,rows,share,mean_height,median_height")
                .anyMatch(line -> line.matches("more.csv,.,2,1,9,9"));
        assertThat(terminal.run("summarize a.som more.csv --transitions --by unit")
                        .lines())
                .hasSize(2)
                .anyMatch(line -> line.endsWith(",1,1"));
    }

    @Test
    void summarizeLeavesOutAValueThatStandsForAGap() {
        terminal.write(
                "gaps.csv",
                IntStream.range(0, 200)
                        .mapToObj(r -> (r % 10 == 0 ? -999 : 1 + r % 50 / 50.0) + "," + r % 7 + "\n")
                        .collect(Collectors.joining("", "a,b\n", "")));
        terminal.run("map gaps.csv --grid 1x1 -o a.som").output();
        String[] cells = terminal.run("summarize a.som gaps.csv --by unit --columns a")
                .lines()
                .get(1)
                .split(",", -1);
        assertThat(Double.parseDouble(cells[cells.length - 2])).isCloseTo(1.5, within(1e-6));
    }

    @Test
    void aLabelOfMeasurementsGivesItsMeanUnlessItIsCategorical() {
        terminal.write("z.csv", "x,z\n1,0.5\n2,1.5\n3,1.5\n4,4.5\n");
        terminal.run("map z.csv --grid 1x1 --label z -o a.som").output();
        String[] cells = terminal.run("predict a.som z.csv --columns label")
                .lines()
                .get(1)
                .split(",", -1);
        assertThat(new double[] {Double.parseDouble(cells[4]), Double.parseDouble(cells[5])})
                .containsExactly(new double[] {2, 1.5}, within(1e-12));
        terminal.run("map z.csv --grid 1x1 --label z --categorical z -o a.som").output();
        assertThat(terminal.run("predict a.som z.csv --columns label").lines().get(0))
                .endsWith(",predicted_z");
    }
}
