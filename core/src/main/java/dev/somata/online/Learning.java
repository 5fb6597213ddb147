package dev.somata.online;

import dev.somata.check.Require;
import dev.somata.dataset.Dataset;
import dev.somata.encoder.Schema;
import dev.somata.inverse.Categories;
import dev.somata.predictor.Fit;
import dev.somata.store.Node;
import dev.somata.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A learner as its stream meets it. Each batch is learned beside the stream while the next one fills, and takes effect
 * when that is full. Any thread may predict at any time; the other calls take turns.
 */
public final class Learning {
    /** The key under which a model file holds a checkpoint. */
    public static final String KEY = "learner";

    private final LearningOptions options;
    private final Course course;
    private final Guard guard;
    private final Map<String, Map<String, Integer>> levels = new HashMap<>();

    /** Each thread keeps a cursor on the model that it last saw, so that predicting allocates nothing in between. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Binding.@Nullable Cursor> cursors = new ThreadLocal<>();

    private volatile Columns columns;
    private volatile Snapshot serving;
    private Beside<Snapshot> pending;
    private List<Observation> open = new ArrayList<>();
    private long learned;

    private Learning(Columns columns, Course course, Guard guard, Snapshot serving, LearningOptions options) {
        this.columns = columns;
        this.course = course;
        this.guard = guard;
        this.serving = serving;
        this.pending = Beside.done(course.snapshot());
        this.options = options;
        for (Column column : columns.all().stream().filter(Column::isText).toList()) {
            Map<String, Integer> indexes = new HashMap<>();
            column.levels().forEach(level -> indexes.put(level, indexes.size()));
            levels.put(column.name(), indexes);
        }
        Require.memory(
                3.0 * options.forget() * (columns.all().size() + 12) * Double.BYTES,
                "remembering " + options.forget() + " rows",
                "forget sooner, or give java more with -Xmx");
    }

    public static Learning cold(Schema inputs, Schema targets, Recipe recipe, LearningOptions options) {
        Columns columns = new Columns(inputs, targets);
        Course course = new Course(
                recipe, Ranges.none(columns.table(List.of()).columns().size()), 0, options);
        return new Learning(columns, course, new Guard(columns), course.snapshot(), options);
    }

    public static Learning from(Fit fit, LearningOptions options) {
        Columns columns = new Columns(fit.predictor().encoder().schema(), fit.targets());
        List<Observation> rehearsed = Rehearsal.of(fit, options);
        Ranges ranges = Ranges.none(columns.all().size()).with(rehearsed).with(fit.territories());
        Course course = Course.from(Binding.of(fit, columns), ranges, options);
        Learning learning = new Learning(columns, course, new Guard(columns), course.snapshot(), options);
        learning.pending = Beside.start(() -> course.rehearse(rehearsed));
        return learning;
    }

    /**
     * Goes on from a model file's contents: exactly, if it is a checkpoint and {@code change} leaves its memory as long
     * as it was, and otherwise from its model.
     */
    public static Learning resume(Node file, UnaryOperator<LearningOptions> change) {
        LearningOptions saved =
                file.has(KEY) ? LearningOptions.from(file.node(KEY).node("options")) : LearningOptions.defaults();
        LearningOptions options = change.apply(saved);
        if (!file.has(KEY) || options.forget() != saved.forget()) {
            return from(Fit.from(file), options);
        }
        Node node = file.node(KEY);
        Columns columns = Columns.from(node.node("columns"));
        Learning learning = new Learning(
                columns,
                Course.from(node.node("course"), columns, options),
                new Guard(node.node("guard")),
                Snapshot.from(node.node("serving"), columns),
                options);
        learning.open = Observation.from(node.node("open"));
        learning.learned = node.wholeNumber("learned");
        return learning;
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

    public synchronized long learned() {
        return learned;
    }

    /** The cell for a text in a text column, which is added to its levels if it is new and there is room. */
    public synchronized double level(String column, String text) {
        Map<String, Integer> indexes = levels.get(column);
        if (indexes == null) {
            throw new IllegalArgumentException("the learner has no text column \"" + column + "\"");
        }
        if (!text.isEmpty() && !indexes.containsKey(text)) {
            int index = columns.all().stream().map(Column::name).toList().indexOf(column);
            if (index >= inputs().size() && indexes.size() >= Dataset.MOST_CLASSES) {
                throw new BadRowException("column \"" + column + "\": there are more than " + Dataset.MOST_CLASSES
                        + " classes, which is the limit");
            }
            if (indexes.size() < Schema.MOST_LEVELS) {
                indexes.put(text, indexes.size());
                columns = columns.withLevel(index, text);
            }
        }
        Integer index = indexes.get(text);
        return index == null ? Double.NaN : index;
    }

    /** This thread's cursor on the model that serves now, if there is one yet. */
    private Binding.@Nullable Cursor cursor() {
        Binding model = serving.model();
        Binding.Cursor cursor = cursors.get();
        if (model != null && (cursor == null || !cursor.isOn(model))) {
            cursor = model.cursor();
            cursors.set(cursor);
        }
        return cursor;
    }

    /** Writes the predicted targets, or the cell of the likeliest class; NaN until there is a model. */
    public void predict(double[] row, double[] out) {
        BadRowException.check(inputs(), row);
        Binding.Cursor cursor = cursor();
        if (cursor == null) {
            Arrays.fill(out, Double.NaN);
        } else if (cursor.binding().classifies()) {
            out[0] = cursor.likeliest(row);
        } else {
            System.arraycopy(cursor.predict(row), 0, out, 0, targets().size());
        }
    }

    /** The predicted targets, their lower bounds and their upper bounds, all from one model. */
    public double[][] predict(double[] row, double coverage) {
        Require.that(!columns.classifies(), "only a regressor gives intervals");
        Require.that(coverage > 0 && coverage < 1, "an interval's coverage must lie between 0 and 1, such as 0.9");
        BadRowException.check(inputs(), row);
        Binding.Cursor cursor = cursor();
        double[][] out = new double[3][targets().size()];
        if (cursor == null) {
            Arrays.stream(out).forEach(values -> Arrays.fill(values, Double.NaN));
            return out;
        }
        Fit fit = cursor.binding().fit();
        out[0] = cursor.guess(row);
        for (int k = 0; k < out[0].length; k++) {
            double reach = fit.intervals().quantile(k, coverage)
                    * fit.intervals().expectedError(fit.predictor(), cursor.model(), k, out[0][k]);
            out[1][k] = Math.max(fit.predictor().floor(k), out[0][k] - reach);
            out[2][k] = out[0][k] + reach;
        }
        return out;
    }

    public synchronized Verdict learn(double[] row, double[] targets, double weight) {
        double[] cells = checked(row, targets, weight);
        if (weight == 0) {
            return Verdict.LEARNED;
        }
        Binding.Cursor cursor = cursor();
        double[] guess = cursor == null ? Observation.NO_GUESS : cursor.guess(cells);
        Verdict verdict = guard.judge(cells, guess, serving);
        if (verdict == Verdict.LEARNED) {
            open.add(new Observation(cells, weight * guard.trust(), ++learned, guard.isIdle(cells, serving), guess));
            if (open.size() >= serving.interval()) {
                handOver();
            }
        }
        return verdict;
    }

    private double[] checked(double[] row, double[] targets, double weight) {
        Columns known = columns;
        BadRowException.check(known.inputs(), row);
        if (targets.length != known.targets().size()) {
            throw new BadRowException("a row has " + targets.length + " targets, but the learner predicts "
                    + String.join(", ", known.targets().names()));
        }
        BadRowException.check(known.targets(), targets);
        BadRowException.checkWeight(weight);
        double[] cells = Arrays.copyOf(row, row.length + targets.length);
        System.arraycopy(targets, 0, cells, row.length, targets.length);
        for (int c = 0; c < cells.length; c++) {
            boolean input = c < row.length;
            Column column = input
                    ? known.inputs().columns().get(c)
                    : known.targets().columns().get(c - row.length);
            if (Double.isNaN(cells[c]) && !(input && (column.isText() || toleratesGap(c)))) {
                throw new BadRowException("column \"" + column.name() + "\": the value is missing or not a number"
                        + (input ? " (--gaps allows that)" : ""));
            }
            if (column.isText() && (cells[c] < 0 || cells[c] >= column.levels().size() || cells[c] % 1 > 0)) {
                throw new BadRowException(
                        "column \"" + column.name() + "\": " + cells[c] + " is not the index of a level");
            }
        }
        return cells;
    }

    /** A gap counts as its column's mean, which would mislead a model that has no way to tell it from that. */
    private boolean toleratesGap(int column) {
        Binding model = serving.model();
        return options.withGaps()
                || (model != null
                        && IntStream.range(0, model.inputs())
                                .filter(c -> model.sources()[c] == column)
                                .allMatch(c ->
                                        Categories.includeGap(model.predictor().encoder(), c)));
    }

    private void handOver() {
        List<Observation> batch = open;
        Columns known = columns;
        serving = pending.await();
        open = new ArrayList<>();
        pending = Beside.start(() -> course.advance(batch, known));
        if (serving.model() == null) {
            serving = pending.await();
        }
    }

    /** The model of every row so far, even those that have not yet taken effect in {@link #predict}. */
    public synchronized Fit conclude() {
        pending.await();
        return Beside.start(() -> course.conclude(open, columns)).await();
    }

    /** All that {@link #resume} needs under {@link #KEY}. */
    public synchronized Node toNode() {
        pending.await();
        return new Node()
                .put("options", options.toNode())
                .put("columns", columns.toNode())
                .put("learned", learned)
                .put("guard", guard.toNode())
                .put("open", Observation.toNode(open))
                .put("serving", serving.toNode())
                .put("course", course.toNode());
    }
}
