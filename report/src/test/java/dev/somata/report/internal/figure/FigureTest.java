package dev.somata.report.internal.figure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.somata.lattice.Lattice;
import dev.somata.report.draw.Ink;
import dev.somata.report.draw.Theme;
import dev.somata.report.internal.draw.Mark;
import dev.somata.report.internal.draw.Svg;
import dev.somata.report.internal.draw.TextStyle;
import dev.somata.table.Table;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FigureTest {
    private static List<String> labels(Scale scale, double length) {
        return scale.ticksAcross(length).stream().map(Scale.Tick::label).toList();
    }

    @Test
    void ticksAreRoundAndThinOutWithTheRoom() {
        assertThat(labels(Scale.spanning(0, 1), 300)).containsExactly("0", "0.2", "0.4", "0.6", "0.8", "1");
        assertThat(labels(Scale.spanning(0, 1), 100)).containsExactly("0", "0.5", "1");
        assertThat(labels(Scale.spanning(-1, 110_000), 150)).containsExactly("0", "50k", "100k");
        assertThat(labels(Scale.logarithmic(1, 1000), 180)).containsExactly("1", "10", "100", "1000");
        assertThat(labels(Scale.spanning(7, 7), 180)).containsExactly("7");
    }

    @Test
    void oneFarValueDoesNotTakeTheColoursFromTheRest() {
        double[] values = IntStream.rangeClosed(1, 500)
                .mapToDouble(i -> i < 500 ? 100 + i / 100.0 : 1e6)
                .toArray();
        Shading.Amounts amounts = new Shading.Amounts(values, Ramp.VALUES, "");
        assertThat(amounts.scale().high()).isBetween(105.0, 107.0);
        assertThat(amounts.overflowsHigh()).isTrue();
    }

    @Test
    void aLongTailGetsALogarithmicScale() {
        double[] values = IntStream.rangeClosed(0, 100)
                .mapToDouble(i -> Math.pow(10, i / 25.0))
                .toArray();
        assertThat(Scale.suiting(values).position(1000)).isBetween(0.5, 0.8);
    }

    @ParameterizedTest
    @EnumSource(Ramp.class)
    void aRampChangesEvenlyInLightness(Ramp ramp) {
        double[] lightness = IntStream.rangeClosed(0, 10)
                .mapToDouble(i -> lightness(ramp.inks().get(25 * i).light()))
                .toArray();
        double step = (lightness[10] - lightness[0]) / 10;
        for (int i = 0; i < 10; i++) {
            assertThat(lightness[i + 1] - lightness[i]).isCloseTo(step, withinPercentage(25));
        }
    }

    /** CIE L*, which the ramps were not built from. */
    private static double lightness(int rgb) {
        double luminance = 0.2126 * linear(rgb >> 16) + 0.7152 * linear(rgb >> 8) + 0.0722 * linear(rgb);
        return 116 * Math.cbrt(luminance) - 16;
    }

    private static double linear(int channel) {
        return Math.pow(((channel & 255) / 255.0 + 0.055) / 1.055, 2.4);
    }

    @Test
    void aTallMapLiesOnItsSideAndAChainStaysTallEnoughToSee() {
        Tiling tall = Tiling.of(Lattice.rect(250, 20));
        assertThat(List.of(tall.width(), tall.height(), tall.x(20), tall.y(20))).containsExactly(250.0, 20.0, 1.5, 0.5);
        Tiling chain = Tiling.of(Lattice.chain(320));
        assertThat(chain.width() / chain.height()).isEqualTo(16);
    }

    @Test
    void theCellOfAnEdgeLiesHalfwayBetweenItsHexagons() {
        Lattice lattice = Lattice.hex(5, 5);
        Tiling fine = Tiling.withEdges(lattice);
        IntUnaryOperator cell = unit -> fine.lattice().unit(2 * lattice.row(unit), 2 * lattice.column(unit));
        for (int a = 0; a < lattice.units(); a++) {
            for (int b : lattice.neighbours(a)) {
                int from = cell.applyAsInt(a), to = cell.applyAsInt(b);
                assertThat(Math.hypot(fine.x(from) - fine.x(to), fine.y(from) - fine.y(to)))
                        .isCloseTo(2, within(1e-9));
                assertThat(fine.x((from + to) / 2)).isEqualTo((fine.x(from) + fine.x(to)) / 2);
            }
        }
    }

    @Test
    void bordersRunBetweenRegionsAndARouteBreaksAtASeam() {
        assertThat(Tiling.of(Lattice.rect(2, 3))
                        .borders(new int[] {0, 1, 1, 0, 1, 1})
                        .getBounds2D())
                .isEqualTo(new Rectangle2D.Double(1, 0, 0, 2));
        assertThat(Svg.path(Tiling.of(Lattice.ring(5)).route(new int[] {3, 4, 0, 1})))
                .isEqualTo("M3.5 0.5L4.5 0.5M0.5 0.5L1.5 0.5");
    }

    @Test
    void aCellOfManyLevelsNamesFourAndLumpsTheRest() {
        double[][] shares = {{0.1}, {0.3}, {0.2}, {0.15}, {0.13}, {0.12}};
        List<Shading.Coat> coats = new Shading.Shares(Table.numbered("level", 6), shares).coats();
        assertThat(coats.stream().map(coat -> (int) coat.shades()[0])).containsExactly(1, 2, 3, 4, 6);
        assertThat(coats.stream().map(coat -> (int) coat.percents()[0])).containsExactly(100, 70, 50, 35, 22);
    }

    @Test
    void theMostWidespreadLevelsGetTheColours() {
        double[][] shares = IntStream.range(0, 13)
                .mapToObj(level -> new double[] {level / 78.0, Double.NaN})
                .toArray(double[][]::new);
        assertThat(new Shading.Shares(Table.numbered("level", 13), shares).swatches())
                .extracting(Swatch::label)
                .startsWith("level2")
                .endsWith("level13", "1 more");
    }

    private static MapFigure grid(double[][] values) {
        double[] cells = Arrays.stream(values).flatMapToDouble(Arrays::stream).toArray();
        return new MapFigure(
                "grid",
                Tiling.of(Lattice.rect(values.length, values[0].length)),
                new Shading.Amounts(cells, Scale.spanning(cells), Ramp.VALUES, ""));
    }

    @Test
    void theCellsOfAVeryLongChainStayBelowTheCaption() {
        double[][] values = {IntStream.range(0, 10_000).asDoubleStream().toArray()};
        Mark first = grid(values).draw(1000).marks().get(0);
        assertThat(((Mark.Area) first).shape().getBounds2D().getMinY()).isCloseTo(0, within(0.5));
    }

    @Test
    void aLongNameKeepsBothEnds() {
        String fitted = TextStyle.BODY.fit("temperature_of_the_outlet_sensor_12", 120);
        assertThat(fitted).startsWith("temp").contains("…").endsWith("_12");
        assertThat(TextStyle.BODY.width(fitted)).isLessThanOrEqualTo(120);
    }

    @Test
    void numbersAreBriefAndNeverRoundedUpToPerfect() {
        assertThat(Stream.of(0.012345, 12345.6, 2e-7, Double.NaN).map(NumberFormats::brief))
                .containsExactly("0.0123", "12,346", "2e-7", "–");
        assertThat(Stream.of(0.5, 0.99996, 1.0).map(NumberFormats::percent)).containsExactly("50%", ">99.9%", "100%");
    }

    @Test
    void aPngHasTheThemesPaperAndTheCellsColours(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("grid.PNG");
        grid(new double[][] {{0, 1}, {0, 1}}).plot().theme(Theme.DARK).save(file);
        BufferedImage image = ImageIO.read(file.toFile());
        IntUnaryOperator quarter = n -> image.getRGB(n * image.getWidth() / 4, image.getHeight() / 3) & 0xffffff;
        assertThat(quarter.applyAsInt(0)).isEqualTo(Ink.PAPER.dark());
        assertThat(quarter.applyAsInt(1)).isEqualTo(Ramp.VALUES.inks().get(0).dark());
        assertThat(quarter.applyAsInt(3))
                .isEqualTo(Ramp.VALUES.inks().get(Ramp.SHADES - 1).dark());
    }
}
