package dev.somata.internal.stream;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.LevelIndex;
import dev.somata.internal.check.Require;
import dev.somata.internal.compute.kernel.EarlyWarmup;
import dev.somata.internal.dataset.Dataset;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.Invertible;
import dev.somata.internal.model.Probabilities;
import dev.somata.internal.table.Blocks;
import dev.somata.online.BadRowException;
import dev.somata.online.LearningOptions;
import dev.somata.online.Verdict;
import dev.somata.table.Column;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A learner as its callers meet it. Any thread may predict at any time, without waiting; the other calls take turns. */
public final class SupervisedStream {
    /** The key under which a model file holds a checkpoint. */
    public static final String KEY = "learner";

    private final LearningOptions options;
    private final OutlierFilter filter;

    /** The rows of the fit that it started from. */
    private final long fittedRows;

    private final Map<String, LevelIndex> levels = new HashMap<>();

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<@Nullable LiveModel> copies = new ThreadLocal<>();

    private volatile StreamColumns columns;
    private volatile @Nullable Snapshot published;

    private SupervisedStream(StreamColumns columns, OutlierFilter filter, long fittedRows, LearningOptions options) {
        this.columns = columns;
        this.filter = filter;
        this.fittedRows = fittedRows;
        this.options = options;
        columns.all().stream()
                .filter(Column::isText)
                .forEach(text -> levels.put(text.name(), new LevelIndex(text.levels())));
        if (options.realTimeMode()) {
            EarlyWarmup.forRealTime();
        }
        publish();
    }

    public static SupervisedStream cold(Schema inputs, Schema targets, FitSettings settings, LearningOptions options) {
        return new SupervisedStream(
                new StreamColumns(inputs, targets),
                new OutlierFilter(new LearningState(settings, options)),
                0,
                options);
    }

    public static SupervisedStream from(Fit fit, LearningOptions options) {
        StreamColumns columns = new StreamColumns(fit.predictor().encoder().schema(), fit.targets());
        BoundModel model = BoundModel.of(fit, columns);
        LearningState state = new LearningState(FitSettings.like(fit, options), options)
                .from(model, PseudoRehearsal.of(model, options.seed()), columns, 0);
        return new SupervisedStream(
                columns, new OutlierFilter(state), fit.summary().rows(), options);
    }

    /** Goes on from a model file's contents: exactly, if it is a checkpoint and the options stay as they were. */
    public static SupervisedStream resume(Node file, UnaryOperator<LearningOptions> change) {
        if (!file.has(KEY)) {
            return from(Fit.from(file), change.apply(LearningOptions.defaults()));
        }
        Node node = file.node(KEY);
        LearningOptions options = change.apply(node.node("options").as(LearningOptions.class));
        StreamColumns columns = StreamColumns.from(node.node("columns"));
        OutlierFilter filter = node.has("state")
                ? OutlierFilter.from(node, columns, options)
                : new OutlierFilter(fromRows(Fit.from(file), node, columns, options));
        return new SupervisedStream(columns, filter, node.wholeNumber("fitted_rows"), options);
    }

    /** A checkpoint may hold no more than its model and the rows behind that. */
    private static LearningState fromRows(Fit fit, Node node, StreamColumns columns, LearningOptions options) {
        FitSettings settings =
                node.has("fit_settings") ? FitSettings.from(node.node("fit_settings")) : FitSettings.like(fit, options);
        return new LearningState(settings, options)
                .from(
                        BoundModel.of(fit, columns),
                        Observation.from(node.node("memory")),
                        columns,
                        node.wholeNumber("rows"));
    }

    private void publish() {
        AdaptiveModel model = filter.state().model();
        published = model == null ? null : model.snapshot();
    }

    public Schema inputs() {
        return columns.inputs();
    }

    public Schema targets() {
        return columns.targets();
    }

    public LearningOptions options() {
        return options;
    }

    public synchronized long rows() {
        return filter.state().rows();
    }

    /** The cell for a text in a text column, which is added to its levels if it is new and there is room. */
    public synchronized double level(String column, String text) {
        LevelIndex known = levels.get(column);
        if (known == null) {
            throw new IllegalArgumentException("the learner has no text column \"" + column + "\"");
        }
        if (!text.isEmpty() && known.find(text) < 0) {
            int index = columns.all().stream().map(Column::name).toList().indexOf(column);
            int count = columns.all().get(index).levels().size();
            if (index >= inputs().size() && count >= Dataset.MOST_CLASSES) {
                throw new BadRowException("column \"" + column + "\": there are more than " + Dataset.MOST_CLASSES
                        + " classes, which is the limit");
            }
            if (count < Schema.MOST_LEVELS) {
                known.add(text);
                columns = columns.withLevel(index, text);
            }
        }
        return known.cell(text);
    }

    /** This thread's copy of the present model, if there is one yet. */
    private @Nullable LiveModel live() {
        Snapshot now = published;
        LiveModel model = now == null ? null : LiveModel.of(now, copies.get());
        copies.set(model);
        return model;
    }

    private LiveModel differentiable() {
        Require.that(!columns.classifies(), "only a learner of numbers can be differentiated or solved");
        LiveModel model = live();
        if (model == null) {
            throw new DataException("too few rows have been learned, so there is no model yet");
        }
        return model;
    }

    /** Writes the predicted targets, or the cell of the likeliest class; NaN until there is a model. */
    public void predict(double[] row, double[] out) {
        check(row);
        LiveModel model = live();
        if (model == null) {
            Arrays.fill(out, Double.NaN);
        } else if (columns.classifies()) {
            out[0] = model.frozen().classCell(Probabilities.likeliest(model.predict(row)));
        } else {
            System.arraycopy(model.predict(row), 0, out, 0, targets().size());
        }
    }

    /** The predicted targets, their lower bounds and their upper bounds, all from one model. */
    public double[][] interval(double[] row, double coverage) {
        Require.that(!columns.classifies(), "only a regressor gives intervals");
        Require.that(coverage > 0 && coverage < 1, "an interval's coverage must lie between 0 and 1, such as 0.9");
        check(row);
        LiveModel model = live();
        double[] unknown = Blocks.gaps(targets().size());
        return model == null
                ? new double[][] {unknown, unknown.clone(), unknown.clone()}
                : model.interval(row, coverage);
    }

    public void jacobian(double[] row, double[][] out) {
        check(row);
        differentiable().jacobian(row, out);
    }

    /** The model as a solver needs it. It goes on changing, but the inputs' bounds are their ranges so far. */
    public Invertible invertible() {
        return differentiable().invertible(columns, this::differentiable);
    }

    /** A gap counts as its column's mean, which would mislead a model that has no way to tell it from that. */
    private void check(double[] row) {
        BadRowException.check(inputs(), row);
        Snapshot now = published;
        for (int c = 0; c < row.length && !options.withGaps(); c++) {
            Column column = inputs().columns().get(c);
            if (Double.isNaN(row[c])
                    && !column.isText()
                    && (now == null || !now.frozen().toleratesGap(c))) {
                throw new BadRowException("column \"" + column.name()
                        + "\": the value is missing or not a number (allowGaps() allows that)");
            }
        }
    }

    public synchronized Verdict learn(double[] row, double[] targets, double weight) {
        check(row);
        double[] cells = columns.cells(row, targets);
        BadRowException.checkWeight(weight);
        Verdict verdict = weight == 0 ? Verdict.LEARNED : filter.offer(new Observation(cells, weight, 0), columns);
        publish();
        return verdict;
    }

    public synchronized void changed() {
        filter.changed(Double.POSITIVE_INFINITY, columns);
        publish();
    }

    /** Takes a quick copy of the learner. What it returns makes the model of every row so far, on any thread. */
    public synchronized Supplier<Fit> fit() {
        LearningState copy = filter.state().copy();
        StreamColumns known = columns;
        return () -> copy.fit(known, fittedRows);
    }

    /** The same for all that {@link #resume} needs under {@link #KEY}. */
    public synchronized Supplier<Node> toNode() {
        Node node = new Node()
                .put("options", Node.of(options))
                .put("columns", columns.toNode())
                .put("fitted_rows", fittedRows);
        Supplier<Node> rest = filter.toNode();
        return () -> node.putAll(rest.get());
    }
}
