package dev.somata.lab.paper;

import dev.somata.Classifier;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.Som;
import dev.somata.SupervisedModel;
import dev.somata.check.DataException;
import dev.somata.dataset.Validation;
import dev.somata.encoder.Scaling;
import dev.somata.lab.trial.Check;
import dev.somata.lab.trial.Entrants;
import dev.somata.lab.trial.Experiment;
import dev.somata.lab.trial.Outcome;
import dev.somata.lab.trial.Picture;
import dev.somata.lab.trial.Spread;
import dev.somata.lab.trial.Trial;
import dev.somata.lab.world.Point;
import dev.somata.lattice.Lattice;
import dev.somata.output.Family;
import dev.somata.output.OutputFunction;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The paper's question on any table: how much does the output function matter? One map learns the inputs, and a linear readout
 * learns the targets from each output function in turn. A random fifth of the rows judges them.
 *
 * @param targets numeric columns, or one of text
 * @param inputs empty for every usable column
 * @param lattice null for one unit to ten rows, and 20x20 at most
 */
public record OutputFunctions(
        Table table,
        List<String> targets,
        List<String> inputs,
        @Nullable Lattice lattice) implements Experiment {
    public static final String BMU = "bmu";
    public static final String GAUSSIAN = "gaussian";
    public static final String UNIT_WIDTHS = "gaussian, unit widths";
    public static final String ERROR = "error";
    public static final String ACTIVE = "active units";
    public static final String LINEAR = "linear regression";

    /** More rows than this are sampled. */
    private static final int MOST_ROWS = 25_000;

    private static final int FEWEST_ROWS = 50;
    private static final List<Integer> POWERS = List.of(1, 10, 25, 100, 300, 1000, 3000);

    /** A unit is active if it has this much of the winner's activity. */
    private static final double FAINTEST = 0.01;

    public OutputFunctions {
        Check.that(!targets.isEmpty(), "--target needs the name of a column");
        Check.that(
                targets.size() == 1
                        || targets.stream()
                                .noneMatch(target -> table.column(target).isText()),
                "a target that holds text must be the only one");
        if (table.rows() < FEWEST_ROWS) {
            throw new DataException(
                    table.name() + " has " + table.rows() + " rows, and the comparison needs at least " + FEWEST_ROWS);
        }
    }

    private boolean hasClasses() {
        return table.column(targets.get(0)).isText();
    }

    /** What the error is. */
    public String errorName() {
        return hasClasses() ? "share of rows misclassified" : "nRMSE";
    }

    @Override
    public Outcome run(Trial trial) {
        long[] rows = trial.random()
                .longs(0, table.rows())
                .distinct()
                .limit(Math.min(MOST_ROWS, table.rows()))
                .toArray();
        Table test = table.pick(Arrays.stream(rows, 0, rows.length / 5).sorted().toArray());
        Table training = table.pick(
                Arrays.stream(rows, rows.length / 5, rows.length).sorted().toArray());
        SupervisedModel linear = fit(trial.linearReadout().inputs(inputs), training);
        int side = (int) Math.min(20, Math.sqrt((double) training.rows() / 10));
        Entrants<Som> maps = trial.maps(
                trial.map(lattice != null ? lattice : Lattice.rect(side, side))
                        .scaling(Scaling.STANDARD)
                        .inputs(linear.inputs().names())
                        .labels(List.of())
                        .epochs(20),
                training);
        Entrants<Map<String, SupervisedModel>> models = maps.map(map -> readouts(map, training, trial));
        Outcome outcome = new Outcome().keep("test", test).keep("map", maps.trained());
        Map<String, Point> trade = new LinkedHashMap<>();
        models.trained().forEach((name, model) -> {
            Point point = new Point(active(maps.trained(), model.outputFunction(), test, trial), error(model, test));
            trade.put(name, point);
            outcome.describe(
                            name,
                            Entrants.of(ACTIVE, point.x())
                                    .and(ERROR, point.y())
                                    .and(
                                            "error, " + Trial.UNTRAINED,
                                            error(
                                                    Objects.requireNonNull(models.get(Trial.UNTRAINED)
                                                            .get(name)),
                                                    test)))
                    .keep(name, model);
        });
        return outcome.describe(LINEAR, Entrants.of(ERROR, error(linear, test))).keep("trade", picture(trade));
    }

    /** As in the paper, each softmax has the Gaussian's width, which is tuned here. */
    private Map<String, SupervisedModel> readouts(Som map, Table training, Trial trial) {
        RegressorTrainer trainer = trial.readout(map).validation(Validation.RANDOM);
        SupervisedModel gaussian = fit(trainer.outputFunction(Family.GAUSSIAN), training);
        double width = widthOf(gaussian.outputFunction(), map);
        Map<String, SupervisedModel> models = new LinkedHashMap<>();
        models.put(GAUSSIAN, gaussian);
        models.put(
                UNIT_WIDTHS,
                DoubleStream.of(0.5, 1, 2)
                        .mapToObj(factor -> fit(
                                trainer.outputFunction(
                                        OutputFunction.gaussian(factor * width).withUnitWidths(map.unitWidths())),
                                training))
                        .min(Comparator.comparingDouble(
                                model -> model.summary().heldOut().nrmse()))
                        .orElseThrow());
        models.put("laplace", fit(trainer.outputFunction(Family.LAPLACE), training));
        POWERS.forEach(power -> models.put(
                softmax(power), fit(trainer.outputFunction(OutputFunction.softmax(width, power)), training)));
        models.put(BMU, fit(trainer.outputFunction(Family.BMU), training));
        return models;
    }

    public static String softmax(int power) {
        return "softmax, power " + power;
    }

    /** A Gaussian's width, from its activity at the map's own spacing. */
    private static double widthOf(OutputFunction gaussian, Som map) {
        double distance = map.naturalWidth() / 10;
        double[] activity = new double[1];
        gaussian.apply(new double[] {distance * distance}, activity);
        return distance / Math.sqrt(-2 * StrictMath.log(activity[0]));
    }

    private SupervisedModel fit(RegressorTrainer trainer, Table training) {
        return hasClasses() ? trainer.forClasses().fit(training, targets.get(0)) : trainer.fit(training, targets);
    }

    private static double error(SupervisedModel model, Table test) {
        return model instanceof Classifier classifier
                ? 1 - classifier.evaluate(test).accuracy()
                : ((Regressor) model).evaluate(test).nrmse();
    }

    /** The mean share of the units that are active for a row. */
    private static double active(Som map, OutputFunction function, Table test, Trial trial) {
        return Spread.of(Arrays.stream(
                                map.activities(test, function, trial.workers()).toRows())
                        .mapToDouble(row -> {
                            double least = FAINTEST * Arrays.stream(row).max().orElseThrow();
                            return least > 0
                                    ? Arrays.stream(row)
                                                    .filter(activity -> activity >= least)
                                                    .count()
                                            / (double) row.length
                                    : Double.NaN;
                        }))
                .mean();
    }

    private Picture picture(Map<String, Point> trade) {
        Map<String, List<Point>> series = trade.entrySet().stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.getKey().startsWith("softmax") ? "softmax, powers 3000 to 1" : entry.getKey(),
                        LinkedHashMap::new,
                        Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        return new Picture.Lines(
                "Error against the share of active units",
                "A linear readout of one map, predicting " + String.join(", ", targets)
                        + ". A unit is active if it has 1% of the winner's activity.",
                "share of active units",
                errorName(),
                true,
                series.entrySet().stream()
                        .map(line -> new Picture.Line(
                                line.getKey(),
                                line.getValue().stream().mapToDouble(Point::x).toArray(),
                                line.getValue().stream().mapToDouble(Point::y).toArray()))
                        .toList());
    }
}
