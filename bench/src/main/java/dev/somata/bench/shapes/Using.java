package dev.somata.bench.shapes;

import dev.somata.MapColumn;
import dev.somata.Regressor;
import dev.somata.Som;
import dev.somata.bench.data.Mixtures;
import dev.somata.bench.harness.Command;
import dev.somata.bench.harness.Scratch;
import dev.somata.bench.peer.Peer;
import dev.somata.bench.shapes.Workload.Filed;
import dev.somata.io.codebook.Codebooks;
import dev.somata.io.onnx.Onnx;
import dev.somata.predictor.Errors;
import dev.somata.report.Report;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.Arrays;

/** The tasks that use a model: a map, or the paper's regressor on a map of the same size. */
final class Using {
    private static final int MOST_GOALS = 2000;

    private Using() {}

    static Task<?> place(Workload load) {
        Filed<Som> map = load.map.get();
        Filed<Table> data = load.inputs.get();
        return Task.of(() -> map.value().predict(data.value()), writing("predict", map, data))
                .beside(Peer.NUMPY_COMMANDS, "place", data.file(), load.numPyMap.get(), result());
    }

    static Task<?> predict(Workload load) {
        Filed<Regressor> model = load.regressor.get();
        Filed<Table> data = load.inputs.get();
        return Task.of(() -> model.value().predict(data.value()), writing("predict", model, data))
                .beside(Peer.NUMPY_COMMANDS, "predict", data.file(), load.numPyRegressor.get(), result());
    }

    /** The error is the mean miss. */
    static Task<?> evaluate(Workload load) {
        Filed<Regressor> model = load.regressor.get();
        Filed<Table> data = load.labelled.get();
        return Task.of(() -> model.value().evaluate(data.value()), command("evaluate", model, data))
                .judged(Errors::meanDistance)
                .beside(Peer.NUMPY_COMMANDS, "evaluate", data.file(), load.numPyRegressor.get(), Mixtures.TARGET);
    }

    static Task<?> inspect(Workload load) {
        Filed<Som> map = load.map.get();
        Filed<Table> data = load.inputs.get();
        return Task.of(() -> map.value().assess(data.value()), command("inspect", map, data));
    }

    static Task<?> impute(Workload load) {
        Filed<Som> map = load.map.get();
        Filed<Table> data = load.gappy();
        return Task.of(() -> map.value().impute(data.value()), writing("impute", map, data));
    }

    static Task<?> solve(Workload load) {
        Filed<Regressor> model = load.regressor.get();
        Filed<Table> goals = load.goals(MOST_GOALS);
        double[][] rows = goals.value().toRows();
        return Task.of(
                () -> Arrays.stream(rows).parallel().map(model.value()::solve).toList(),
                writing("solve", model, goals));
    }

    static Task<?> report(Workload load) {
        Filed<Som> map = load.map.get();
        Filed<Table> data = load.inputs.get();
        return Task.of(
                () -> Report.of(map.value(), data.value()).html(),
                command("report", map, data).and("-o", Scratch.file("report.html")));
    }

    static Task<?> plot(Workload load) {
        Filed<Som> map = load.map.get();
        Filed<Table> data = load.inputs.get();
        return Task.of(
                () -> Report.of(map.value(), data.value()).plot("hits").png(),
                command("plot", map, data).and("--view", "hits", "-o", Scratch.file("plot.png")));
    }

    static Task<?> cluster(Workload load) {
        Filed<Som> map = load.map.get();
        Filed<Table> data = load.inputs.get();
        return Task.of(
                () -> map.value().predict(data.value(), MapColumn.CLUSTER),
                writing("predict", map, data).and("--columns", "cluster"));
    }

    static Task<?> importing(Workload load) {
        Path file = Scratch.file("map.cod");
        Codebooks.write(load.map.get().value(), file);
        return Task.of(() -> Codebooks.read(file), Command.somata("import", file, "-o", Scratch.file("read.som")));
    }

    static Task<?> export(Workload load) {
        Filed<Som> map = load.map.get();
        Path file = Scratch.file("map.onnx");
        return Task.of(() -> Onnx.write(map.value(), file), Command.somata("export", map.file(), "-o", file));
    }

    private static Command command(String name, Filed<?> model, Filed<Table> data) {
        return Command.somata(name, model.file(), data.file());
    }

    private static Command writing(String name, Filed<?> model, Filed<Table> data) {
        return command(name, model, data).and("-o", result());
    }

    private static Path result() {
        return Scratch.file("result.csv");
    }
}
