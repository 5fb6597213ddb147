package dev.somata.bench;

import dev.somata.Learner;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.Som;
import dev.somata.encoder.Scaling;
import dev.somata.inverse.Solution;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.lattice.Lattice;
import dev.somata.map.Match;
import dev.somata.online.LearningOptions;
import dev.somata.output.OutputFunction;
import dev.somata.readout.ReadoutKind;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The accuracy of online learning and of solving, on the simulated arm. Errors are the mean distance from the true hand,
 * in millimetres, on a separate log. Arguments name the trials to run; with none, all run.
 */
public final class OnlineBench {
    private static final int LOG_ROWS = 232_462;
    private static final int LATER_ROWS = 20_000;
    private static final int FORGET = 4000;
    private static final Arm TOOL = new Arm(0.2);
    private static final LearningOptions KEEPING = LearningOptions.defaults();
    private static final LearningOptions FORGETTING = KEEPING.forget(FORGET);

    static final RegressorTrainer PAPER = Regressor.trainer()
            .plain()
            .lattice(Lattice.rect(20, 20))
            .scaling(Scaling.NONE)
            .outputFunction(OutputFunction.gaussian(200));

    private static final Table TEST = new Babbling(Arm.BARE, 99).take(10_000);

    private OnlineBench() {}

    public static void main(String[] args) {
        Map<String, Runnable> trials = new LinkedHashMap<>();
        trials.put("frozen", OnlineBench::frozen);
        trials.put("cold", () -> cold("20x20 Gaussian", PAPER));
        trials.put("open", () -> cold("no options", Regressor.trainer()));
        trials.put("ten", OnlineBench::tenRows);
        trials.put("tool", OnlineBench::tool);
        trials.put("move", OnlineBench::move);
        trials.put("solve", OnlineBench::solve);
        trials.put("sarcos", SarcosStream::run);
        trials.put("endless", () -> List.of(KEEPING, FORGETTING).forEach(OnlineBench::endless));
        for (String name : args.length == 0 ? trials.keySet() : List.of(args)) {
            Objects.requireNonNull(trials.get(name), () -> "the trials are " + trials.keySet())
                    .run();
        }
    }

    private static void frozen() {
        Table log = new Babbling(Arm.BARE, 1).take(LOG_ROWS);
        for (double radius : new double[] {0.25, 0.8}) {
            Som map = Som.trainer()
                    .lattice(Lattice.rect(20, 20))
                    .radius(5, radius)
                    .epochs(12)
                    .scaling(Scaling.NONE)
                    .fit(log.select(Arm.ANGLES));
            Learner learner = PAPER.map(map).learner(Arm.ANGLES, Arm.POSITION);
            feed(learner, new Babbling(Arm.BARE, 1)::next, LOG_ROWS);
            print(
                    "frozen map of final radius %.2f: online %.2f, offline %.2f",
                    radius, error(learner, TEST), error(PAPER.map(map).fit(log, Arm.POSITION), TEST));
        }
    }

    private static void cold(String label, RegressorTrainer trainer) {
        long start = System.nanoTime();
        Learner learner = trainer.learner(Arm.ANGLES, Arm.POSITION);
        feed(learner, new Babbling(Arm.BARE, 1)::next, LOG_ROWS);
        print(
                "cold start, %s: %.2f after one pass, in %.1f s",
                label, error(learner, TEST), (System.nanoTime() - start) / 1e9);
    }

    private static void tenRows() {
        Babbling arm = new Babbling(Arm.BARE, 1);
        Regressor model = PAPER.fit(arm.take(LOG_ROWS), Arm.POSITION);
        for (LearningOptions options : List.of(KEEPING, FORGETTING)) {
            Learner learner = model.learner(options);
            feed(learner, arm::next, 10);
            print(
                    "ten rows, forget %d: %.2f before, %.2f after",
                    options.forget(), error(model, TEST), error(learner, TEST));
        }
    }

    private static void tool() {
        Table test = new Babbling(TOOL, 99).take(10_000);
        Regressor fitted = PAPER.fit(new Babbling(Arm.BARE, 1).take(LOG_ROWS), Arm.POSITION);
        Learner cold = PAPER.learner(Arm.ANGLES, Arm.POSITION, FORGETTING);
        feed(cold, new Babbling(Arm.BARE, 1)::next, LATER_ROWS);
        Learner continued = fitted.learner(FORGETTING);
        feed(cold, new Babbling(TOOL, 2)::next, LATER_ROWS);
        feed(continued, new Babbling(TOOL, 2)::next, LATER_ROWS);
        print(
                "tool: from cold %.2f, from a fit %.2f, fresh fit %.2f",
                error(cold, test),
                error(continued, test),
                error(PAPER.fit(new Babbling(TOOL, 2).take(LATER_ROWS), Arm.POSITION), test));
    }

    private static void move() {
        move("every joint from the lower half of its range to the upper", 0, 0.5, 0.5, 1);
        move("every joint moved by half its range", 0, 1, 0.5, 1.5);
        move("every joint moved by its whole range", 0, 1, 1, 2);
    }

    private static void move(String label, double oldLow, double oldHigh, double low, double high) {
        Table oldTest = new Babbling(Arm.BARE, 99).between(oldLow, oldHigh).take(10_000);
        Table test = new Babbling(Arm.BARE, 99).between(low, high).take(10_000);
        Supplier<Babbling> oldArm = () -> new Babbling(Arm.BARE, 1).between(oldLow, oldHigh);
        Supplier<Babbling> newArm = () -> new Babbling(Arm.BARE, 2).between(low, high);
        Regressor fitted = PAPER.fit(oldArm.get().take(LATER_ROWS), Arm.POSITION);
        Regressor fresh = PAPER.fit(newArm.get().take(LATER_ROWS), Arm.POSITION);
        print(
                "%s: fresh fit %.2f; on the old range %.2f before, fresh fit %.0f",
                label, error(fresh, test), error(fitted, oldTest), error(fresh, oldTest));
        Learner cold = PAPER.learner(Arm.ANGLES, Arm.POSITION, FORGETTING);
        feed(cold, oldArm.get()::next, LATER_ROWS);
        for (Learner learner : List.of(cold, fitted.learner(FORGETTING))) {
            feed(learner, newArm.get()::next, LATER_ROWS);
            Regressor model = learner.regressor();
            print(
                    "  %s: %.2f; on the old range %.2f; %s",
                    learner.equals(cold) ? "from cold, grid given" : "from a fit",
                    error(model, test),
                    error(model, oldTest),
                    model.codebook().lattice());
        }
    }

    private static void endless(LearningOptions options) {
        Babbling arm = new Babbling(Arm.BARE, 1);
        Learner learner = PAPER.learner(Arm.ANGLES, Arm.POSITION, options);
        for (int million = 1; million <= 10; million++) {
            double[] pose = arm.next();
            feed(learner, million == 2 ? () -> pose : arm::next, 1_000_000);
            double error = error(learner, TEST);
            System.gc();
            print(
                    "forget %d, million %d%s: %.2f, heap %.1f MB",
                    options.forget(),
                    million,
                    million == 2 ? " (standing still)" : "",
                    error,
                    (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6);
        }
    }

    private static void solve() {
        Regressor model = PAPER.outputFunction(OutputFunction.gaussian(100))
                .readout(ReadoutKind.LOCAL_LINEAR)
                .fit(new Babbling(Arm.BARE, 1).take(50_000), Arm.POSITION);
        double[][] goals = TEST.select(Arm.POSITION).slice(0, 1000).toRows();
        long start = System.nanoTime();
        List<Solution> found = Arrays.stream(goals).map(model::solve).toList();
        double millis = (System.nanoTime() - start) / 1e6 / goals.length;
        double[] misses = IntStream.range(0, goals.length)
                .mapToDouble(g -> 1000
                        * Match.EUCLIDEAN.distance(Arm.BARE.hand(found.get(g).inputs()), goals[g]))
                .sorted()
                .toArray();
        double[] shoulder = {0, -0.18465, 0};
        long marked = Arrays.stream(goals)
                .map(goal -> IntStream.range(0, 3)
                        .mapToDouble(k ->
                                shoulder[k] + 0.7 * (goal[k] - shoulder[k]) / Match.EUCLIDEAN.distance(goal, shoulder))
                        .toArray())
                .filter(far -> !model.solve(far).reached())
                .count();
        print(
                "solve: model %.2f; true hand misses by %.2f (median), %.2f (95%%); %d of 1000 reached, %.2f ms each;"
                        + " %d of 1000 goals 0.1 m out of reach marked",
                error(model, TEST),
                misses[500],
                misses[950],
                found.stream().filter(Solution::reached).count(),
                millis,
                marked);
    }

    static void feed(Learner learner, Supplier<double[]> log, int rows) {
        int joints = Arm.ANGLES.size();
        for (int r = 0; r < rows; r++) {
            double[] row = log.get();
            learner.learn(Arrays.copyOf(row, joints), Arrays.copyOfRange(row, joints, row.length));
        }
    }

    private static double error(Learner learner, Table test) {
        return error(learner.regressor(), test);
    }

    private static double error(Regressor model, Table test) {
        return 1000 * model.evaluate(test).meanDistance();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
