package dev.somata.bench.shapes;

import dev.somata.Classifier;
import dev.somata.Forecaster;
import dev.somata.Learner;
import dev.somata.Regressor;
import dev.somata.Som;
import dev.somata.bench.data.Mixtures;
import dev.somata.bench.harness.Command;
import dev.somata.bench.harness.Scratch;
import dev.somata.bench.peer.MapJob;
import dev.somata.bench.peer.Peer;
import dev.somata.bench.shapes.Workload.Filed;
import dev.somata.internal.format.Node;
import dev.somata.map.Match;
import dev.somata.map.Rule;
import dev.somata.table.Table;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The tasks that make a model. */
final class Training {
    private static final int ONLINE_EPOCHS = 2;
    private static final double KOHONEN_SECONDS = 0.7;

    private Training() {}

    /**
     * The error is the quantization error. The NumPy baseline has neither the online rule nor the Manhattan match, and
     * kohonen has both.
     */
    static Task<Som> map(Workload load, Rule rule, Match match) {
        Filed<Table> data = load.inputs.get();
        int side = load.shape.side(), epochs = rule == Rule.BATCH ? MapJob.EPOCHS : ONLINE_EPOCHS;
        MapJob job = MapJob.of(data.value().toRows(), side).by(rule, epochs).matching(match);
        Command process = command("map", data)
                .and("--grid", load.shape.grid(), "--lattice", "rect", "--radius", side / 2.0 + ":1")
                .and("--rule", Node.word(rule), "--match", Node.word(match), "--epochs", epochs);
        Task<Som> task = Task.of(() -> Som.trainer().training(job.training()).fit(data.value()), process)
                .judged(map -> map.quality().quantizationError());
        if (rule == Rule.BATCH && match != Match.MANHATTAN) {
            return task.beside(
                    Peer.NUMPY_COMMANDS, "map", data.file(), Scratch.file("made.npz"), side, epochs, Node.word(match));
        }
        return task.beside(() -> job.trainWithin(Peer.KOHONEN, KOHONEN_SECONDS)
                .map(map -> new Task.Rival(
                        Peer.KOHONEN + (map.rows() < load.shape.rows() ? "*" : ""),
                        map.seconds(),
                        Double.NaN,
                        map.quality().quantizationError())));
    }

    /** The error is the mean miss on the training rows. */
    static Task<Regressor> plain(Workload load) {
        Filed<Table> data = load.labelled.get();
        Shape shape = load.shape;
        Command process = command("fit", data)
                .options("--plain --lattice rect --output-function gaussian --target " + Mixtures.TARGET)
                .and("--grid", shape.grid(), "--width", shape.width(), "--epochs", MapJob.EPOCHS);
        return Task.of(() -> load.plainTrainer().fit(data.value(), Mixtures.TARGET), process)
                .judged(model -> model.evaluate(data.value()).meanDistance())
                .beside(
                        Peer.NUMPY_COMMANDS,
                        "fit",
                        data.file(),
                        Scratch.file("made.npz"),
                        shape.side(),
                        MapJob.EPOCHS,
                        shape.width(),
                        Mixtures.TARGET);
    }

    /** The error is the test nRMSE. */
    static Task<Regressor> fit(Workload load) {
        return byDefault(
                load,
                Mixtures.TARGET,
                Regressor::fit,
                (model, test) -> model.evaluate(test).nrmse());
    }

    /** The error is the share of test rows that are wrong. */
    static Task<Classifier> classify(Workload load) {
        return byDefault(
                load,
                Mixtures.CLASS,
                Classifier::fit,
                (model, test) -> 1 - model.evaluate(test).accuracy());
    }

    private static <M> Task<M> byDefault(
            Workload load, String target, BiFunction<Table, String, M> fit, BiFunction<M, Table, Double> error) {
        Filed<Table> train = load.train(target), test = load.test(target);
        return Task.of(
                        () -> fit.apply(train.value(), target),
                        command("fit", train).and("--target", target))
                .judged(model -> error.apply(model, test.value()))
                .beside(Peer.LIGHTGBM, train.file(), test.file(), target, Scratch.file("made.pickle"));
    }

    /** The error is the test nRMSE. */
    static Task<Regressor> learn(Workload load) {
        Filed<Table> data = load.labelled.get();
        Table inputs = load.inputs.get().value();
        double[][] rows = inputs.toRows();
        double[] targets = data.value().numbers(Mixtures.TARGET);
        Supplier<Regressor> stream = () -> {
            Learner learner =
                    Regressor.trainer().lattice(load.lattice()).learner(inputs.names(), List.of(Mixtures.TARGET));
            for (int r = 0; r < rows.length; r++) {
                learner.learn(rows[r], targets[r]);
            }
            return learner.regressor();
        };
        return Task.of(
                        stream,
                        command("learn", data)
                                .and("--target", Mixtures.TARGET, "--grid", load.shape.grid(), "--lattice", "rect"))
                .judged(model ->
                        model.evaluate(load.test(Mixtures.TARGET).value()).nrmse());
    }

    static Task<Forecaster> sequence(Workload load) {
        Filed<Table> series = load.series();
        return Task.of(
                () -> Forecaster.fit(series.value(), Mixtures.TARGET),
                command("fit", series).and("--sequence", "--target", Mixtures.TARGET));
    }

    private static Command command(String name, Filed<Table> data) {
        return Command.somata(name, data.file(), "-o", Scratch.file("made.som"), "--force");
    }
}
