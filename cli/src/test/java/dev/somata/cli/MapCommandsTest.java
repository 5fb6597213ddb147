package dev.somata.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.somata.Som;
import java.nio.file.Path;
import java.util.List;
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
}
