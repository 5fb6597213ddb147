package dev.somata.bench.quality;

import dev.somata.Classifier;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.bench.data.Paper;
import dev.somata.bench.data.RealData;
import dev.somata.bench.harness.Parts;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.io.Tables;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.lattice.Lattice;
import dev.somata.map.Match;
import dev.somata.readout.ReadoutKind;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Default fits beyond the regression suite: logs in time order, digits, the arm, and tables that a straight line
 * explains.
 */
public final class AccuracyBench {
    private static final List<String> SIMPLE_COLUMNS = List.of("a", "b", "c", "d", "e", "y");

    private AccuracyBench() {}

    public static void main(String[] arguments) {
        new Parts()
                .add("logs", AccuracyBench::logs)
                .add("digits", AccuracyBench::digits)
                .add("arm", AccuracyBench::arm)
                .add("simple", AccuracyBench::simple)
                .run(arguments);
    }

    private static void logs() {
        Sheet sheet =
                new Sheet("Rows that are not shuffled").column("set", 34).columns("nRMSE", "90% cover", "seconds");
        BiConsumer<String, TestedFit> show = (name, fit) -> sheet.row(name, fit.nrmse(), fit.covered(), fit.seconds());
        RegressorTrainer trainer = Regressor.trainer();
        show.accept("sarcos, later rows", TestedFit.of(trainer, "sarcos", Table.numbered("tau", 7)));
        Table runs = RealData.read("regression/schunk_arm.csv.gz");
        long early = Arrays.stream(runs.numbers("run")).filter(run -> run <= 80).count();
        show.accept(
                "schunk_arm, runs after 80",
                TestedFit.of(trainer, runs.slice(0, early), runs.slice(early, runs.rows()), Table.numbered("tau", 6)));
        Table plant = sorted(Tables.read(RealData.train("power_plant")), "PE");
        show.accept(
                "power_plant, sorted by its target",
                TestedFit.of(trainer, plant, Tables.read(RealData.test("power_plant")), List.of("PE")));
    }

    private static Table sorted(Table table, String column) {
        double[] keys = table.numbers(column);
        return table.pick(IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingDouble(r -> keys[r]))
                .mapToLong(r -> r)
                .toArray());
    }

    private static void digits() {
        Classifier model = Classifier.fit(RealData.read(RealData.DIGITS), "class");
        double accuracy = model.evaluate(RealData.read("classification/optdigits.test.csv.gz"))
                .accuracy();
        new Sheet("A default classifier")
                .column("set", 9)
                .columns("accuracy")
                .row("optdigits", Sheet.figure(accuracy, 4));
    }

    private static void arm() {
        Sheet sheet = new Sheet("The arm")
                .column("model", 18)
                .columns("mm", "seconds", "furthest at three times the joint range, m");
        Table log = Paper.log(), test = new Babbling(Arm.BARE, 2).take(Babbling.PAPER_ROWS - Paper.ROWS);
        BiConsumer<String, RegressorTrainer> show = (name, trainer) -> {
            Timing.Timed<Regressor> fit = Timing.ONCE.of(() -> trainer.fit(log, Arm.POSITION));
            sheet.row(name, Paper.millimetres(fit.result(), test), fit.seconds(), furthest(fit.result()));
        };
        show.accept("the paper's", Paper.MODEL);
        show.accept(
                "20x20 local-linear",
                Regressor.trainer().lattice(Lattice.rect(20, 20)).readout(ReadoutKind.LOCAL_LINEAR));
        show.accept("no options", Regressor.trainer());
    }

    private static double furthest(Regressor model) {
        Random random = new Random(1);
        return Stream.generate(() -> Arm.JOINTS.stream()
                        .mapToDouble(joint -> joint.angleAt(3 * random.nextDouble() - 1))
                        .toArray())
                .limit(20_000)
                .mapToDouble(pose -> Match.EUCLIDEAN.distance(model.predict(pose), new double[Arm.POSITION.size()]))
                .max()
                .orElseThrow();
    }

    private static void simple() {
        Sheet sheet = new Sheet("Tables on which nothing beats a straight line by much")
                .column("target", 12)
                .columns("rows", "seeds", "times least squares' error");
        ToDoubleFunction<double[]> line = x -> 2 * x[0] - x[1] + 0.5 * x[2];
        besideLeastSquares(sheet, "a noisy line", 1000, 5, line);
        besideLeastSquares(sheet, "pure noise", 1000, 5, x -> 0);
        besideLeastSquares(sheet, "a noisy line", 30, 30, line);
    }

    private static void besideLeastSquares(
            Sheet sheet, String name, int rows, int seeds, ToDoubleFunction<double[]> target) {
        Table test = noisy(5000, 0, target);
        double ratio = IntStream.rangeClosed(1, seeds)
                .mapToObj(seed -> noisy(rows, seed, target))
                .mapToDouble(train -> Regressor.fit(train, "y").evaluate(test).rmse() / leastSquaresError(train, test))
                .average()
                .orElseThrow();
        sheet.row(name, rows, seeds, Sheet.figure(ratio, 4));
    }

    private static Table noisy(int count, long seed, ToDoubleFunction<double[]> target) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] rows = new double[count][SIMPLE_COLUMNS.size()];
        for (double[] row : rows) {
            Arrays.setAll(row, c -> random.nextGaussian());
            row[row.length - 1] += target.applyAsDouble(row);
        }
        return Table.of(SIMPLE_COLUMNS, rows);
    }

    private static double leastSquaresError(Table train, Table test) {
        DMatrixRMaj weights = new DMatrixRMaj(SIMPLE_COLUMNS.size(), 1);
        CommonOps_DDRM.solve(withConstant(train), new DMatrixRMaj(train.numbers("y")), weights);
        DMatrixRMaj misses = new DMatrixRMaj(test.numbers("y"));
        CommonOps_DDRM.multAdd(-1, withConstant(test), weights, misses);
        return Math.sqrt(CommonOps_DDRM.dot(misses, misses) / misses.numRows);
    }

    /** The rows with a 1 in the target's place. */
    private static DMatrixRMaj withConstant(Table table) {
        double[][] rows = table.toRows();
        Arrays.stream(rows).forEach(row -> row[row.length - 1] = 1);
        return new DMatrixRMaj(rows);
    }
}
