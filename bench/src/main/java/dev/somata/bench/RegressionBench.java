package dev.somata.bench;

import dev.somata.Classifier;
import dev.somata.PredictionOptions;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.encoder.Scaling;
import dev.somata.io.Tables;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.lattice.Lattice;
import dev.somata.output.OutputFunction;
import dev.somata.readout.ReadoutKind;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Default fits on real and simulated data. Run it from the repository's root, with {@code SOMATA_DATA} set, and any of
 * {@code suite} (the shuffled sets beside the peers), {@code logs}, {@code digits}, {@code arm} and {@code simple}.
 */
public final class RegressionBench {
    private static final Path DATA = Path.of(System.getenv().getOrDefault("SOMATA_DATA", "data"));
    private static final double COVERAGE = 0.9;

    /** The one set of the suite whose rows are in time order. */
    private static final String LOG = "sarcos";

    private RegressionBench() {}

    public static void main(String[] arguments) {
        for (String job :
                arguments.length > 0 ? List.of(arguments) : List.of("suite", "logs", "digits", "arm", "simple")) {
            switch (job) {
                case "suite" -> suite();
                case "logs" -> logs();
                case "digits" -> digits();
                case "arm" -> arm();
                case "simple" -> simple();
                default -> throw new IllegalArgumentException("unknown job " + job);
            }
        }
    }

    private static Path file(String set, String part) {
        return DATA.resolve("regression").resolve(set + "." + part + ".csv.gz");
    }

    private record Outcome(double nrmse, double coverage, double seconds) {
        static Outcome of(RegressorTrainer trainer, Table train, Table test, List<String> targets) {
            long began = System.nanoTime();
            Regressor model = trainer.fit(train, targets);
            double seconds = (System.nanoTime() - began) / 1e9;
            Table bounds = model.predict(test, PredictionOptions.defaults().interval(COVERAGE));
            double covered = targets.stream()
                    .mapToDouble(target -> {
                        double[] truth = test.numbers(target);
                        double[] lower = bounds.numbers("lower_" + target);
                        double[] upper = bounds.numbers("upper_" + target);
                        return IntStream.range(0, truth.length)
                                .mapToDouble(r -> lower[r] <= truth[r] && truth[r] <= upper[r] ? 1 : 0)
                                .average()
                                .orElseThrow();
                    })
                    .average()
                    .orElseThrow();
            return new Outcome(model.evaluate(test).nrmse(), covered, seconds);
        }

        static Outcome of(RegressorTrainer trainer, String set, List<String> targets) {
            return of(trainer, Tables.read(file(set, "train")), Tables.read(file(set, "test")), targets);
        }
    }

    private static void suite() {
        Table suite = Tables.read(DATA.resolve("regression").resolve("suite.csv"));
        System.out.println(
                "set           nRMSE  LightGBM  ratio  covered  seconds | quick: nRMSE  seconds | MLP: nRMSE  seconds");
        double[] totals = new double[5];
        int[] shuffled = IntStream.range(0, (int) suite.rows())
                .filter(row -> !suite.text("name").get(row).equals(LOG))
                .toArray();
        for (int row : shuffled) {
            String set = suite.text("name").get(row);
            String target = suite.text("targets").get(row);
            double lightGbm = suite.numbers("lightgbm")[row];
            Outcome normal = Outcome.of(Regressor.trainer(), set, List.of(target));
            Outcome quick = Outcome.of(Regressor.trainer().effort(Effort.QUICK), set, List.of(target));
            double[] mlp = Peers.script("mlp.py", file(set, "train"), file(set, "test"), target);
            System.out.printf(
                    Locale.ROOT,
                    "%-12s %6.4f  %8.4f  %5.3f  %7.3f  %7.1f | %12.4f  %7.1f | %10.4f  %7.1f%n",
                    set,
                    normal.nrmse,
                    lightGbm,
                    normal.nrmse / lightGbm,
                    normal.coverage,
                    normal.seconds,
                    quick.nrmse,
                    quick.seconds,
                    mlp[1],
                    mlp[0]);
            double[] terms = {
                Math.log(normal.nrmse / lightGbm),
                normal.seconds,
                Math.log(quick.nrmse / lightGbm),
                quick.seconds,
                mlp[0]
            };
            Arrays.setAll(totals, i -> totals[i] + terms[i]);
        }
        System.out.printf(
                Locale.ROOT,
                "geometric mean over LightGBM: %.3f in %.1f s; quick %.3f in %.1f s; MLP %.1f s; heap %d MB%n",
                Math.exp(totals[0] / shuffled.length),
                totals[1],
                Math.exp(totals[2] / shuffled.length),
                totals[3],
                totals[4],
                Runtime.getRuntime().maxMemory() >> 20);
    }

    private static void logs() {
        print(LOG, Outcome.of(Regressor.trainer(), LOG, Table.numbered("tau", 7)));
        Table runs = Tables.read(DATA.resolve("regression").resolve("schunk_arm.csv.gz"));
        long early = Arrays.stream(runs.numbers("run")).filter(run -> run <= 80).count();
        print(
                "schunk_arm, runs after 80",
                Outcome.of(
                        Regressor.trainer(),
                        runs.slice(0, early),
                        runs.slice(early, runs.rows()),
                        Table.numbered("tau", 6)));
        Table plant = Tables.read(file("power_plant", "train"));
        double[] power = plant.numbers("PE");
        long[] order = LongStream.range(0, plant.rows())
                .boxed()
                .sorted(Comparator.comparingDouble(r -> power[r.intValue()]))
                .mapToLong(r -> r)
                .toArray();
        print(
                "power_plant, sorted by its target",
                Outcome.of(
                        Regressor.trainer(),
                        plant.pick(order),
                        Tables.read(file("power_plant", "test")),
                        List.of("PE")));
    }

    private static void print(String name, Outcome outcome) {
        System.out.printf(
                Locale.ROOT,
                "%s: nRMSE %.4f, covered %.3f, %.1f s%n",
                name,
                outcome.nrmse,
                outcome.coverage,
                outcome.seconds);
    }

    private static void digits() {
        Path folder = DATA.resolve("classification");
        Classifier model = Classifier.fit(Tables.read(folder.resolve("optdigits.train.csv.gz")), "class");
        System.out.printf(
                Locale.ROOT,
                "optdigits: accuracy %.4f%n",
                model.evaluate(Tables.read(folder.resolve("optdigits.test.csv.gz")))
                        .accuracy());
    }

    private static void arm() {
        RegressorTrainer small = Regressor.trainer().lattice(Lattice.rect(20, 20));
        arm("the paper's model", small.plain().scaling(Scaling.NONE).outputFunction(OutputFunction.gaussian(200)));
        arm("20x20 local-linear", small.readout(ReadoutKind.LOCAL_LINEAR));
        arm("no options", Regressor.trainer());
    }

    private static void arm(String name, RegressorTrainer trainer) {
        Table log = new Babbling(Arm.BARE, 1).take(232_462);
        long began = System.nanoTime();
        Regressor model = trainer.fit(log, Arm.POSITION);
        double seconds = (System.nanoTime() - began) / 1e9;
        Random random = new Random(1);
        double furthest = Stream.generate(() -> Arm.JOINTS.stream()
                        .mapToDouble(joint -> joint.angleAt(3 * random.nextDouble() - 1))
                        .toArray())
                .limit(20_000)
                .mapToDouble(pose -> Math.sqrt(
                        Arrays.stream(model.predict(pose)).map(x -> x * x).sum()))
                .max()
                .orElseThrow();
        System.out.printf(
                Locale.ROOT,
                "arm, %s: %.2f mm in %.1f s; at three times the joint range, at most %.1f m away%n",
                name,
                1000 * model.evaluate(new Babbling(Arm.BARE, 2).take(25_830)).meanDistance(),
                seconds,
                furthest);
    }

    /** Tables on which nothing can beat a straight line by much. */
    private static void simple() {
        ToDoubleFunction<double[]> line = x -> 2 * x[0] - x[1] + 0.5 * x[2];
        besideLeastSquares("a noisy line, 1,000 rows", 1000, 5, line);
        besideLeastSquares("pure noise, 1,000 rows", 1000, 5, x -> 0);
        besideLeastSquares("a noisy line, 30 rows", 30, 30, line);
    }

    private static void besideLeastSquares(String name, int rows, int seeds, ToDoubleFunction<double[]> target) {
        Table test = noisy(5000, 0, target);
        double ratio = IntStream.rangeClosed(1, seeds)
                .mapToDouble(seed -> {
                    Table train = noisy(rows, seed, target);
                    return Regressor.fit(train, "y").evaluate(test).rmse() / leastSquaresError(train, test);
                })
                .average()
                .orElseThrow();
        System.out.printf(
                Locale.ROOT, "%s: %.3f times the error of least squares, over %d seeds%n", name, ratio, seeds);
    }

    private static Table noisy(int rows, long seed, ToDoubleFunction<double[]> target) {
        SplittableRandom random = new SplittableRandom(seed);
        return Table.of(
                List.of("a", "b", "c", "d", "e", "y"),
                Stream.generate(() -> {
                            double[] row = DoubleStream.generate(random::nextGaussian)
                                    .limit(6)
                                    .toArray();
                            row[5] += target.applyAsDouble(row);
                            return row;
                        })
                        .limit(rows)
                        .toArray(double[][]::new));
    }

    private static double leastSquaresError(Table train, Table test) {
        DMatrixRMaj weights = new DMatrixRMaj(6, 1);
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
