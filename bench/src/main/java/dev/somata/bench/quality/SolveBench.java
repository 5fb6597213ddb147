package dev.somata.bench.quality;

import dev.somata.Regressor;
import dev.somata.bench.data.Paper;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.inverse.Solution;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.map.Match;
import dev.somata.output.OutputFunction;
import dev.somata.readout.ReadoutKind;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Solves the arm's model for poses, and sees where the true hand lands. */
public final class SolveBench {
    private static final int GOALS = 1000;
    private static final double[] SHOULDER = {0, -0.18465, 0};

    /** From the shoulder: 0.1 m more than the arm's length. */
    private static final double OUT_OF_REACH = 0.7;

    private SolveBench() {}

    public static void main(String[] arguments) {
        Regressor model = Paper.MODEL
                .outputFunction(OutputFunction.gaussian(100))
                .readout(ReadoutKind.LOCAL_LINEAR)
                .fit(Paper.arm().take(50_000), Arm.POSITION);
        Table test = new Babbling(Arm.BARE, 99).take(10 * GOALS);
        double[][] goals = test.select(Arm.POSITION).slice(0, GOALS).toRows();
        Timing.Timed<List<Solution>> solving =
                Timing.STEADY.of(() -> Arrays.stream(goals).map(model::solve).toList());
        List<Solution> found = solving.result();
        double[] misses = IntStream.range(0, GOALS)
                .mapToDouble(g -> 1000
                        * Match.EUCLIDEAN.distance(Arm.BARE.hand(found.get(g).inputs()), goals[g]))
                .sorted()
                .toArray();
        new Sheet("Solving for " + GOALS + " goals")
                .columns(
                        "model's mm",
                        "median miss, mm",
                        "95% miss, mm",
                        "reached",
                        "ms each",
                        "marked when 0.1 m out of reach")
                .row(
                        Paper.millimetres(model, test),
                        misses[GOALS / 2],
                        misses[GOALS * 95 / 100],
                        found.stream().filter(Solution::reached).count(),
                        1000 * solving.seconds() / GOALS,
                        Arrays.stream(goals)
                                .filter(goal -> !model.solve(beyond(goal)).reached())
                                .count());
    }

    private static double[] beyond(double[] goal) {
        double stretch = OUT_OF_REACH / Match.EUCLIDEAN.distance(goal, SHOULDER);
        return IntStream.range(0, goal.length)
                .mapToDouble(k -> SHOULDER[k] + stretch * (goal[k] - SHOULDER[k]))
                .toArray();
    }
}
