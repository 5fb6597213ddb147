package dev.somata.bench.quality;

import dev.somata.Regressor;
import dev.somata.bench.data.RealData;
import dev.somata.bench.harness.Parts;
import dev.somata.bench.harness.Scratch;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.Peer;
import dev.somata.tuning.Effort;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Default fits on the shuffled regression sets, beside LightGBM and scikit-learn's MLP. Reading is timed on no side.
 */
public final class RegressionBench {
    private static final List<Subject> SUITE = List.of(
            new Subject("kin40k", "y"),
            new Subject("kin8nm", "y"),
            new Subject("pumadyn32nm", "y"),
            new Subject("power_plant", "PE"),
            new Subject("protein", "RMSD"),
            new Subject("california", "MedHouseVal"),
            new Subject("elevators", "Goal"),
            new Subject("concrete", "strength"),
            new Subject("diamonds", "price"));

    private RegressionBench() {}

    private record Subject(String set, String target) {
        @Override
        public String toString() {
            return set;
        }
    }

    private record Results(TestedFit normal, TestedFit quick, Peer.Whole lightGbm, Peer.Whole mlp) {
        static Results of(Subject subject) {
            List<String> targets = List.of(subject.target);
            Object[] files = {
                RealData.train(subject.set), RealData.test(subject.set), subject.target, Scratch.file("model")
            };
            return new Results(
                    TestedFit.of(Regressor.trainer(), subject.set, targets),
                    TestedFit.of(Regressor.trainer().effort(Effort.QUICK), subject.set, targets),
                    Peer.LIGHTGBM_REFIT.whole(Timing.ONCE, files),
                    Peer.MLP.whole(Timing.ONCE, files));
        }
    }

    public static void main(String[] arguments) {
        Sheet sheet = new Sheet("Default fits in a heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MB: test nRMSE and seconds")
                .column("set", 12)
                .columns(
                        "Somata", "s", "90% cover", "quick", "s", "LightGBM", "s", "MLP", "s", "over LightGBM's error");
        List<Results> all = new ArrayList<>();
        new Parts()
                .addEach(SUITE, subject -> {
                    Results results = Results.of(subject);
                    all.add(results);
                    row(sheet, subject.set, List.of(results));
                })
                .run(arguments);
        if (all.size() > 1) {
            row(sheet, "together", all);
        }
    }

    /** Several sets' errors give their geometric mean, and their seconds the sum. */
    private static void row(Sheet sheet, String name, List<Results> sets) {
        sheet.row(
                name,
                mean(sets, set -> set.normal.nrmse()),
                sum(sets, set -> set.normal.seconds()),
                mean(sets, set -> set.normal.covered()),
                mean(sets, set -> set.quick.nrmse()),
                sum(sets, set -> set.quick.seconds()),
                mean(sets, set -> set.lightGbm.error()),
                sum(sets, set -> set.lightGbm.seconds()),
                mean(sets, set -> set.mlp.error()),
                sum(sets, set -> set.mlp.seconds()),
                mean(sets, set -> set.normal.nrmse() / set.lightGbm.error()));
    }

    private static double sum(List<Results> sets, ToDoubleFunction<Results> figure) {
        return sets.stream().mapToDouble(figure).sum();
    }

    private static double mean(List<Results> sets, ToDoubleFunction<Results> figure) {
        return Math.exp(sum(sets, set -> Math.log(figure.applyAsDouble(set))) / sets.size());
    }
}
