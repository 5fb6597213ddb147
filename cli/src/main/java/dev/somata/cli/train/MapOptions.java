package dev.somata.cli.train;

import dev.somata.cli.frame.Settings;
import dev.somata.cli.syntax.Argument;
import dev.somata.cli.syntax.ArgumentGroup;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.syntax.Section;
import dev.somata.io.internal.codebook.CodebookReader;
import dev.somata.lattice.Lattice;
import dev.somata.lattice.Neighbourhood;
import dev.somata.map.Decay;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rule;
import dev.somata.map.Start;
import org.jspecify.annotations.Nullable;

/** How a map is trained, for every command that trains one. */
public final class MapOptions extends ArgumentGroup {
    private final @Nullable Grid grid = arguments
            .option("--grid ROWSxCOLUMNS", "The map's size, such as 20x20 (default: chosen from the data).")
            .parsed(Grid::parse);

    private final Lattice.@Nullable Kind lattice =
            arguments.option("--lattice KIND", "rect or hex.").choice(Lattice.Kind.class);

    private final Lattice.@Nullable Wrap wrap = arguments
            .option("--wrap HOW", "Which edges are joined: none, cylinder or torus.")
            .choice(Lattice.Wrap.class);

    private final @Nullable Rule rule =
            arguments.option("--rule RULE", "batch or online.").choice(Rule.class);

    private final @Nullable Match match = arguments
            .option("--match HOW", "How the winner is found: euclidean, manhattan, cosine or dot.")
            .choice(Match.class);

    private final @Nullable Integer epochs =
            arguments.option("--epochs N", "Passes over the rows.").integer();

    private final @Nullable Span radius = arguments
            .option("--radius A:B", "The neighbourhood's first and last radius, in lattice steps.")
            .parsed(Span::parse);

    private final @Nullable Span rate = arguments
            .option("--rate A:B", "The online rule's first and last learning rate.")
            .parsed(Span::parse);

    private final @Nullable Start start = arguments
            .option("--init START", "The first prototypes: pca, sample or random.")
            .choice(Start.class);

    private final @Nullable Neighbourhood neighbourhood = arguments
            .option(
                    "--neighborhood, --neighbourhood SHAPE",
                    "gaussian, cut-gaussian, gaussian-density, bubble, triangle or mexican-hat.")
            .choice(Neighbourhood.class);

    private final @Nullable Span cutoff = arguments
            .option("--cutoff A:B", "Where a cut Gaussian ends, first and last (default: twice the radius).")
            .parsed(Span::parse);

    private final @Nullable Decay radiusDecay = arguments
            .option("--radius-decay HOW", "linear, exponential or inverse.")
            .choice(Decay.class);

    private final @Nullable Decay rateDecay = arguments
            .option("--rate-decay HOW", "linear, exponential or inverse.")
            .choice(Decay.class);

    public MapOptions(Arguments arguments) {
        super(arguments.under(Section.MAP));
    }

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

    private record Span(double from, double to) {
        /** One number alone stays the same throughout. */
        static Span parse(String text) {
            String[] ends = text.split(":", 2);
            try {
                return new Span(Double.parseDouble(ends[0]), Double.parseDouble(ends[ends.length - 1]));
            } catch (NumberFormatException e) {
                throw Argument.refusal(text, "a first and last value such as 0.5:0.01");
            }
        }
    }
}
