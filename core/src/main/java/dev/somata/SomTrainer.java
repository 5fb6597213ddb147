package dev.somata;

import dev.somata.encoder.Scaling;
import dev.somata.encoder.Transform;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.map.MapEncoding;
import dev.somata.lattice.Lattice;
import dev.somata.lattice.Neighbourhood;
import dev.somata.map.Codebook;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.Rule;
import dev.somata.map.Start;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settings for an unsupervised map. What is given is obeyed, and what is left open is chosen from the data. Immutable. */
public final class SomTrainer {
    static final SomTrainer DEFAULT = new SomTrainer(new SomFit());

    private final SomFit fit;

    private SomTrainer(SomFit fit) {
        this.fit = fit;
    }

    private SomTrainer with(Consumer<SomFit> change) {
        SomFit changed = fit.copy();
        change.accept(changed);
        return new SomTrainer(changed);
    }

    /** Any settings of the lattice and the learning rule. Those that are open in {@code training} stay as they were. */
    public SomTrainer training(MapTraining training) {
        return with(f -> f.training = training.orElse(f.training));
    }

    private SomTrainer adjust(UnaryOperator<MapTraining> change) {
        return with(f -> f.training = change.apply(f.training));
    }

    public SomTrainer lattice(Lattice lattice) {
        return adjust(training -> training.lattice(lattice));
    }

    public SomTrainer rule(Rule rule) {
        return adjust(training -> training.rule(rule));
    }

    public SomTrainer match(Match match) {
        return adjust(training -> training.match(match));
    }

    public SomTrainer neighbourhood(Neighbourhood neighbourhood) {
        return adjust(training -> training.neighbourhood(neighbourhood));
    }

    public SomTrainer epochs(int epochs) {
        return adjust(training -> training.epochs(epochs));
    }

    /** The first and last standard deviation of the neighbourhood, in lattice steps. */
    public SomTrainer radius(double from, double to) {
        return adjust(training -> training.radius(from, to));
    }

    /** The online rule's first and last learning rate. */
    public SomTrainer rate(double from, double to) {
        return adjust(training -> training.rate(from, to));
    }

    public SomTrainer seed(long seed) {
        return adjust(training -> training.seed(seed));
    }

    public SomTrainer start(Start start) {
        return adjust(training -> training.start(start));
    }

    /** Starts from these prototypes, which hold the inputs in order and in the data's own units. */
    public SomTrainer start(Codebook codebook) {
        return adjust(training -> training.start(codebook));
    }

    /** Starts from another map's prototypes, on its input columns. The scaling is fitted afresh. */
    public SomTrainer start(Som map) {
        Set<String> given = fit.columns.inputs().stream().map(Names::key).collect(Collectors.toSet());
        Require.that(
                given.isEmpty()
                        || given.equals(
                                map.inputs().names().stream().map(Names::key).collect(Collectors.toSet())),
                "the starting map reads " + Names.quoted(map.inputs().names()) + ", so those must be the inputs");
        return inputs(map.inputs().names())
                .start(Codebook.of(
                        map.lattice(),
                        map.codebook().match(),
                        map.parts().decoded(map.codebook().prototypes())));
    }

    /** The columns to map. If left open, every usable numeric one; a text column named here gets an indicator a level. */
    public SomTrainer inputs(List<String> columns) {
        return with(f -> f.columns = f.columns.inputs(columns));
    }

    public SomTrainer inputs(String... columns) {
        return inputs(List.of(columns));
    }

    /** Columns that are neither inputs nor labels. */
    public SomTrainer ignore(List<String> columns) {
        return with(f -> f.columns = f.columns.ignore(columns));
    }

    public SomTrainer ignore(String... columns) {
        return ignore(List.of(columns));
    }

    /** The columns by which units are labelled, which are then no inputs. If left open, the text columns. */
    public SomTrainer labels(List<String> columns) {
        return with(f -> f.labels = List.copyOf(columns));
    }

    public SomTrainer labels(String... columns) {
        return labels(List.of(columns));
    }

    /** The column that holds each row's weight. A row of weight 2 counts as two. */
    public SomTrainer weight(String column) {
        return with(f -> f.weight = column);
    }

    /** Makes an input count {@code weight} times in the distance, as if it were there that often. */
    public SomTrainer columnWeight(String column, double weight) {
        Require.positive("the weight of column \"" + column + "\"", weight);
        return with(f -> f.encoding.weights.put(column, weight));
    }

    /** If left open: standard, but with one scale for all the markers of an FCS file, or all the points of a field. */
    public SomTrainer scaling(Scaling scaling) {
        return with(f -> f.encoding.scaling = scaling);
    }

    /** If left open: automatic, or none under an angular match, because a transform would change the rows' directions. */
    public SomTrainer transform(Transform transform) {
        return with(f -> f.encoding.transform = new MapEncoding.GivenTransform(transform, 0));
    }

    /** The transform of some columns, or with none named, of all: {@code log}, say, or {@code asinh:150} with its cofactor. */
    public SomTrainer transform(String transform, String... columns) {
        MapEncoding.GivenTransform given = MapEncoding.GivenTransform.parse(transform);
        return with(f -> {
            f.encoding.transform = columns.length == 0 ? given : f.encoding.transform;
            Stream.of(columns).forEach(column -> f.encoding.transforms.put(column, given));
        });
    }

    /**
     * Adds a layer: inputs that together count {@code weight} in the distance, however many they are. A row that lacks a whole
     * layer is placed by the others, and {@link Som#predict(Table)} predicts it.
     */
    public SomTrainer layer(String name, double weight, String... columns) {
        Require.positive("the weight of layer \"" + name + "\"", weight);
        Require.that(columns.length > 0, "layer \"" + name + "\" has no columns");
        return with(f -> f.encoding.layers.add(new MapEncoding.Layer(name, List.of(columns), weight)));
    }

    /** The columns that hold each numeric input's measurement error, in the inputs' order. Rows are then matched by chi-squared. */
    public SomTrainer errors(String... columns) {
        return with(f -> f.encoding.errors = List.of(columns));
    }

    /** The number of clusters that the map reports. */
    public SomTrainer clusters(int count) {
        Require.positive("clusters", count);
        return with(f -> f.clusters = count);
    }

    /** The model is the same on any number. */
    public SomTrainer threads(int threads) {
        Workers workers = new Workers(threads);
        return with(f -> f.workers = workers);
    }

    public SomTrainer progress(Progress progress) {
        return with(f -> f.progress = progress);
    }

    public Som fit(Table table) {
        return fit.run(table);
    }

    /** Maps every column of {@code rows}, named {@code x1}, {@code x2} and so on, unless inputs were chosen. */
    public Som fit(double[][] rows) {
        return fit.runOnAll(Table.of(rows));
    }
}
