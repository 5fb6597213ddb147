package dev.somata.cli.command;

import dev.somata.cli.frame.Help;
import dev.somata.cli.frame.Settings;
import dev.somata.io.CodebookReader;
import dev.somata.lattice.Lattice;
import dev.somata.lattice.Neighbourhood;
import dev.somata.map.Decay;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rule;
import dev.somata.map.Start;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How a map is trained, for every command that trains one. */
final class MapOptions {
    @Option(
            names = "--grid",
            order = Help.MAP,
            paramLabel = "ROWSxCOLUMNS",
            converter = GridSyntax.class,
            description = "The map's size, such as 20x20 (default: chosen from the data).")
    private @Nullable Grid grid;

    @Option(names = "--lattice", order = Help.MAP, paramLabel = "KIND", description = "rect or hex.")
    private Lattice.@Nullable Kind lattice;

    @Option(
            names = "--wrap",
            order = Help.MAP,
            paramLabel = "HOW",
            description = "Which edges are joined: none, cylinder or torus.")
    private Lattice.@Nullable Wrap wrap;

    @Option(names = "--rule", order = Help.MAP, paramLabel = "RULE", description = "batch or online.")
    private @Nullable Rule rule;

    @Option(
            names = "--match",
            order = Help.MAP,
            paramLabel = "HOW",
            description = "How the winner is found: euclidean, manhattan, cosine or dot.")
    private @Nullable Match match;

    @Option(names = "--epochs", order = Help.MAP, paramLabel = "N", description = "Passes over the rows.")
    private @Nullable Integer epochs;

    @Option(
            names = "--radius",
            order = Help.MAP,
            paramLabel = "A:B",
            converter = SpanSyntax.class,
            description = "The neighbourhood's first and last radius, in lattice steps.")
    private @Nullable Span radius;

    @Option(
            names = "--rate",
            order = Help.MAP,
            paramLabel = "A:B",
            converter = SpanSyntax.class,
            description = "The online rule's first and last learning rate.")
    private @Nullable Span rate;

    @Option(
            names = "--init",
            order = Help.MAP,
            paramLabel = "START",
            description = "The first prototypes: pca, sample or random.")
    private @Nullable Start start;

    @Option(
            names = {"--neighbourhood", "--neighborhood"},
            order = Help.MAP,
            paramLabel = "SHAPE",
            description = "gaussian, cut-gaussian, bubble, triangle or mexican-hat.")
    private @Nullable Neighbourhood neighbourhood;

    @Option(
            names = "--cutoff",
            order = Help.MAP,
            paramLabel = "A:B",
            converter = SpanSyntax.class,
            description = "Where a cut Gaussian ends, first and last (default: twice the radius).")
    private @Nullable Span cutoff;

    @Option(
            names = "--radius-decay",
            order = Help.MAP,
            paramLabel = "HOW",
            description = "linear, exponential or inverse.")
    private @Nullable Decay radiusDecay;

    @Option(
            names = "--rate-decay",
            order = Help.MAP,
            paramLabel = "HOW",
            description = "linear, exponential or inverse.")
    private @Nullable Decay rateDecay;

    /** The settings that were given; the rest, and the seed, are open. */
    MapTraining training() {
        return new Settings<>(MapTraining.defaults())
                .given(grid, (training, size) -> training.grid(size.rows(), size.columns()))
                .given(lattice, MapTraining::kind)
                .given(wrap, MapTraining::wrap)
                .given(rule, MapTraining::rule)
                .given(match, MapTraining::match)
                .given(epochs, MapTraining::epochs)
                .given(radius, (training, span) -> training.radius(span.from(), span.to()))
                .given(rate, (training, span) -> training.rate(span.from(), span.to()))
                .given(start, (training, first) -> training.start(first))
                .given(neighbourhood, MapTraining::neighbourhood)
                .given(cutoff, (training, span) -> training.cutoff(span.from(), span.to()))
                .given(radiusDecay, MapTraining::radiusDecay)
                .given(rateDecay, MapTraining::rateDecay)
                .get();
    }

    /** The reader, told the grid if one was given. */
    CodebookReader sized(CodebookReader reader) {
        return grid == null ? reader : reader.grid(grid.rows(), grid.columns());
    }

    boolean hasStart() {
        return start != null;
    }

    record Grid(int rows, int columns) {}

    record Span(double from, double to) {}

    static final class GridSyntax implements ITypeConverter<Grid> {
        @Override
        public Grid convert(String text) {
            Matcher sides = Pattern.compile("(\\d{1,9})[xX×](\\d{1,9})").matcher(text);
            if (!sides.matches()) {
                throw new TypeConversionException("'" + text + "' is not a size such as 20x20");
            }
            return new Grid(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
        }
    }

    /** One number alone stays the same throughout. */
    static final class SpanSyntax implements ITypeConverter<Span> {
        @Override
        public Span convert(String text) {
            String[] ends = text.split(":", 2);
            try {
                return new Span(Double.parseDouble(ends[0]), Double.parseDouble(ends[ends.length - 1]));
            } catch (NumberFormatException e) {
                throw new TypeConversionException("'" + text + "' is not a first and last value such as 0.5:0.01");
            }
        }
    }
}
