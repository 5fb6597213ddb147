package dev.somata.bench.shapes;

import dev.somata.Model;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.Som;
import dev.somata.bench.data.Gaps;
import dev.somata.bench.data.Mixtures;
import dev.somata.bench.harness.Scratch;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.MapJob;
import dev.somata.bench.peer.Peer;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.output.OutputFunction;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * One shape's tables and models, each in memory for the API and in a file for the processes, and made only if needed.
 */
final class Workload {
    /** A model that is only used has no need of more rows. */
    private static final int MODEL_ROWS = 5000;

    private static final int TEST_ROWS = 2000;

    /** Something to hand to the API, and its file. */
    record Filed<T>(T value, Path file) {}

    final Shape shape;
    final Lazy<Filed<Table>> inputs;
    final Lazy<Filed<Table>> labelled;
    final Lazy<Filed<Som>> map;
    final Lazy<Filed<Regressor>> regressor;

    /** NumPy's models of the same size. */
    final Lazy<Path> numPyMap;

    final Lazy<Path> numPyRegressor;

    private final Mixtures mixtures;
    private final Table table;

    Workload(Shape shape) {
        this.shape = shape;
        mixtures = new Mixtures(shape.columns());
        table = mixtures.table(shape.rows(), 1);
        inputs = new Lazy<>(() -> filed("inputs", table.select(mixtures.inputs())));
        labelled = new Lazy<>(() -> filed("labelled", with(table, Mixtures.TARGET)));
        Table few = with(table.slice(0, Math.min(shape.rows(), MODEL_ROWS)), Mixtures.TARGET);
        Table fewInputs = few.select(mixtures.inputs());
        map = new Lazy<>(() -> saved(
                "map", Som.trainer().lattice(lattice()).epochs(MapJob.EPOCHS).fit(fewInputs)));
        regressor = new Lazy<>(() -> saved("regressor", plainTrainer().fit(few, Mixtures.TARGET)));
        numPyMap = new Lazy<>(() -> numPyModel("map", fewInputs, "euclidean"));
        numPyRegressor = new Lazy<>(() -> numPyModel("fit", few, shape.width(), Mixtures.TARGET));
    }

    Lattice lattice() {
        return Lattice.rect(shape.side(), shape.side());
    }

    /** The paper's architecture, with the choices that NumPy is given too. */
    RegressorTrainer plainTrainer() {
        return Regressor.trainer()
                .plain()
                .map(MapTraining.defaults().lattice(lattice()).epochs(MapJob.EPOCHS))
                .outputFunction(OutputFunction.gaussian(shape.width()));
    }

    Filed<Table> train(String target) {
        return filed("train", with(table, target));
    }

    Filed<Table> test(String target) {
        return filed("test", with(mixtures.table(TEST_ROWS, 2), target));
    }

    Filed<Table> series() {
        return filed("series", with(mixtures.series(shape.rows(), 1), Mixtures.TARGET));
    }

    Filed<Table> gappy() {
        return filed("gappy", Table.of(Gaps.in(inputs.get().value.toRows())));
    }

    /** Values of the target, for at most so many rows. */
    Filed<Table> goals(int most) {
        return filed("goals", table.select(List.of(Mixtures.TARGET)).slice(0, Math.min(shape.rows(), most)));
    }

    private Table with(Table rows, String target) {
        return rows.select(
                Stream.concat(mixtures.inputs().stream(), Stream.of(target)).toList());
    }

    private Path numPyModel(String command, Table rows, Object... settings) {
        Path file = Scratch.file(command + ".npz");
        Stream<Object> common = Stream.of(command, Scratch.csv("few", rows), file, shape.side(), MapJob.EPOCHS);
        Peer.NUMPY_COMMANDS.whole(
                Timing.ONCE, Stream.concat(common, Arrays.stream(settings)).toArray());
        return file;
    }

    private static Filed<Table> filed(String name, Table rows) {
        return new Filed<>(rows, Scratch.csv(name, rows));
    }

    private static <M extends Model> Filed<M> saved(String name, M model) {
        Path file = Scratch.file(name + ".som");
        model.save(file);
        return new Filed<>(model, file);
    }
}
