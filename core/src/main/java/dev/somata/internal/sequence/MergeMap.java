package dev.somata.internal.sequence;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.format.Node;
import dev.somata.internal.map.MapPlan;
import dev.somata.internal.map.MapPlanner;
import dev.somata.internal.map.OnlineRule;
import dev.somata.internal.map.TrainedMap;
import dev.somata.internal.table.Blocks;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.map.Decay;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.map.OnlineMap;
import dev.somata.map.Rows;
import dev.somata.map.Rule;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.sequence.Memory;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A trained map whose rows carry context.
 *
 * @param encoder codes the first columns of a stage's row as the map's input
 * @param map its prototypes are scaled as {@link Context} says
 */
public record MergeMap(Memory memory, Encoder encoder, TrainedMap map) {
    private static final String STAGE = "map";

    /** Contexts can only settle after the inputs have, so training is long: this many steps for each unit. */
    private static final int STEPS_A_UNIT = 1000;

    private static final int MOST_AUTOMATIC_UNITS = 400;

    public MergeMap {
        Require.that(
                map.codebook().dimensions() == encoder.dimensions() * (memory.depth() + 1),
                "the prototypes do not fit the contexts");
    }

    /** Trains by the online rule on {@code visited}, which has the series' rows in the order of visiting. */
    static MergeMap train(Table visited, Series series, Memory memory, MapSettings settings) {
        MapTraining given = settings.training().orElse(MapTraining.defaults().rule(Rule.ONLINE));
        Require.that(
                given.rule() == Rule.ONLINE,
                "a context depends on the map as it learns, so a merge map needs the online rule");
        Require.that(given.match() == Match.EUCLIDEAN, "a merge map needs the euclidean match");
        Encoder encoder =
                Encoder.fit(ColumnProfile.of(visited, settings.workers()), settings.encoding(), settings.workers());
        int width = encoder.dimensions();
        Timeline.requireRoom(2.0 * Float.BYTES * width * (double) visited.rows(), series.table());
        Table bound = encoder.schema().bind(visited);
        Rows rows = Rows.of(
                visited.rows(), width, index -> encoder.encode(Blocks.of(bound).block(index)), settings.workers());
        MapTraining training = completed(given, rows);
        MapPlanner.of(training).requireRoom(rows.rows(), width * (memory.depth() + 1), settings.workers());
        MapPlan plan = MapPlanner.of(training).plan(rows);
        Codebook start = widened(training.epochs(0).train(rows, settings.workers(), Progress.SILENT), memory);
        OnlineRule online = new OnlineRule(start, plan.annealing(), 0);
        float[] inputs = flattened(bound, encoder);
        List<int[]> stretches = stretches(series);
        Context context = new Context(memory, width);
        Random random = new Random(plan.seed());
        double[] errors = new double[plan.epochs()];
        for (int epoch = 0; epoch < errors.length; epoch++) {
            settings.progress().advanced(STAGE, epoch, errors.length);
            Collections.shuffle(stretches, random);
            for (int[] stretch : stretches) {
                context.reset();
                for (int place = stretch[0]; place < stretch[1]; place++) {
                    Workers.stopIfInterrupted();
                    int winner = online.learn(context.with(inputs, place * width));
                    errors[epoch] += online.map().lastDistance(winner) / (double) rows.rows();
                    context.follow(online.map(), winner);
                }
            }
        }
        return new MergeMap(memory, encoder, new TrainedMap(online.map().codebook(), plan, errors));
    }

    /** The inputs' own spread says nothing of the contexts', so an open grid is square. */
    private static MapTraining completed(MapTraining given, Rows rows) {
        int side = (int) Math.round(Math.sqrt(Math.min(MOST_AUTOMATIC_UNITS, given.unitsFor(rows.rows()))));
        MapTraining sized = given.hasSize() ? given : given.grid(side + side % 2, side + side % 2);
        Lattice lattice = MapPlanner.of(sized).plan(rows).lattice();
        double epochs = Math.ceil((double) STEPS_A_UNIT * lattice.units() / (double) rows.rows());
        return sized.orElse(MapTraining.defaults()
                .epochs((int) Math.min(epochs, 1000))
                .rate(0.2, 0.02)
                .radiusDecay(Decay.EXPONENTIAL)
                .radius(Math.max(lattice.rows(), lattice.columns()) / 2.0, 0.2));
    }

    /** Each unit starts as if its input had always been the same. */
    private static Codebook widened(Codebook inputs, Memory memory) {
        int width = inputs.dimensions();
        double[][] prototypes = new double[inputs.units()][width * (memory.depth() + 1)];
        for (int unit = 0; unit < prototypes.length; unit++) {
            for (int d = 0; d < prototypes[unit].length; d++) {
                prototypes[unit][d] = inputs.get(unit, d % width)
                        * (d < width ? Context.inputScale(memory) : Context.contextScale(memory));
            }
        }
        return Codebook.of(inputs.lattice(), prototypes);
    }

    private static float[] flattened(Table bound, Encoder encoder) {
        float[] inputs = new float[Math.toIntExact(bound.rows() * encoder.dimensions())];
        for (int index = 0, at = 0; index < Blocks.of(bound).blocks(); index++) {
            double[][] block = encoder.encode(Blocks.of(bound).block(index));
            for (int r = 0, count = Blocks.of(bound).rowsIn(index); r < count; r++) {
                for (double[] dimension : block) {
                    inputs[at++] = (float) dimension[r];
                }
            }
        }
        return inputs;
    }

    /** The first and the end place of each run of steps with none missing. */
    private static List<int[]> stretches(Series series) {
        List<int[]> stretches = new ArrayList<>();
        series.forEach((sequence, i) -> {
            int place = stretches.isEmpty() ? 0 : stretches.get(stretches.size() - 1)[1];
            if (sequence.missingBefore(i) > 0) {
                stretches.add(new int[] {place, place});
            }
            stretches.get(stretches.size() - 1)[1]++;
        });
        return stretches;
    }

    /** For each unit, the contexts that it leaves to the next step if it wins. */
    public double[][] nextContexts() {
        OnlineMap units = new OnlineMap(map.codebook());
        Context context = new Context(memory, encoder.dimensions());
        double[][] contexts = new double[map.codebook().units()][encoder.dimensions() * memory.depth()];
        for (int unit = 0; unit < contexts.length; unit++) {
            context.follow(units, unit);
            context.write(contexts[unit], 0);
        }
        return contexts;
    }

    /** The units whose trace is kept: all or none. */
    public int tracedUnits() {
        return memory.trace() > 0 ? map.codebook().units() : 0;
    }

    /** One column for each dimension of each context. */
    List<Column> columns() {
        int width = encoder.dimensions();
        return IntStream.range(0, width * memory.depth())
                .mapToObj(d -> Column.numbers("context " + (d / width + 1) + " of " + encoder.name(d % width)))
                .toList();
    }

    /** Codes the input columns and then the contexts' as the prototypes are coded. */
    public Encoder mergedEncoder() {
        List<Coding> codings = new ArrayList<>();
        for (Coding coding : encoder.codings()) {
            codings.add(new Coding(
                    coding.column(), coding.transform(), coding.centre(), coding.scale() / Context.inputScale(memory)));
        }
        List<Column> columns = new ArrayList<>(encoder.schema().columns());
        for (Column column : columns()) {
            codings.add(
                    new Coding(columns.size(), new ColumnTransform.Identity(), 0, 1 / Context.contextScale(memory)));
            columns.add(column);
        }
        return new Encoder(new Schema(columns), codings, false);
    }

    Node toNode() {
        return new Node()
                .put("memory", Node.of(memory))
                .put("inputs", Node.of(encoder.schema()))
                .put("encoder", encoder.toNode())
                .put("map", Node.of(map.codebook()))
                .put("training", map.toNode());
    }

    static MergeMap from(Node node) {
        return new MergeMap(
                node.node("memory").as(Memory.class),
                Encoder.from(node.node("encoder"), node.node("inputs").as(Schema.class)),
                TrainedMap.from(node.node("training"), node.node("map").as(Codebook.class)));
    }
}
