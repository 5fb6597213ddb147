package dev.somata.bench.quality;

import dev.somata.PredictionOptions;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.bench.data.RealData;
import dev.somata.bench.harness.Timing;
import dev.somata.io.Tables;
import dev.somata.table.Table;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A regressor's error on test rows, and the seconds of its fit.
 *
 * @param covered the share of truths inside their 90% intervals
 */
record TestedFit(double nrmse, double covered, double seconds) {
    static final double COVERAGE = 0.9;

    static TestedFit of(RegressorTrainer trainer, String set, List<String> targets) {
        return of(trainer, Tables.read(RealData.train(set)), Tables.read(RealData.test(set)), targets);
    }

    static TestedFit of(RegressorTrainer trainer, Table train, Table test, List<String> targets) {
        Timing.Timed<Regressor> fit = Timing.ONCE.of(() -> trainer.fit(train, targets));
        Table bounds = fit.result().predict(test, PredictionOptions.defaults().interval(COVERAGE));
        long inside = 0;
        for (String target : targets) {
            inside +=
                    inside(bounds.numbers("lower_" + target), test.numbers(target), bounds.numbers("upper_" + target));
        }
        return new TestedFit(
                fit.result().evaluate(test).nrmse(),
                (double) inside / targets.size() / (double) test.rows(),
                fit.seconds());
    }

    /** How many truths lie within their bounds. */
    static long inside(double[] lower, double[] truth, double[] upper) {
        return IntStream.range(0, truth.length)
                .filter(i -> lower[i] <= truth[i] && truth[i] <= upper[i])
                .count();
    }
}
