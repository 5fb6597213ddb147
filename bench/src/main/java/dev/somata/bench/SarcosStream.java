package dev.somata.bench;

import dev.somata.Learner;
import dev.somata.Regressor;
import dev.somata.io.Tables;
import dev.somata.predictor.Errors;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Predict-then-learn error over the SARCOS log, beside recursive least squares on the raw inputs. */
final class SarcosStream {
    /** The first rows are learned but not scored, since no method has anything to go on there. */
    private static final int UNSCORED = 100;

    private SarcosStream() {}

    static void run() {
        String folder = System.getenv("SOMATA_DATA");
        if (folder == null) {
            OnlineBench.print("sarcos: skipped, because SOMATA_DATA is not set");
            return;
        }
        Table log = Tables.reader()
                .read(List.of(
                        Path.of(folder, "regression", "sarcos.train.csv.gz"),
                        Path.of(folder, "regression", "sarcos.test.csv.gz")));
        List<String> inputs = log.names().subList(0, 21), targets = log.names().subList(21, 28);
        double[][] x = log.select(inputs).toRows(), y = log.select(targets).toRows();
        Learner learner = Regressor.trainer().learner(inputs, targets);
        Errors.Tally own = new Errors.Tally(targets);
        long covered = 0;
        for (int r = 0; r < x.length; r++) {
            if (r >= UNSCORED) {
                Learner.Interval interval = learner.interval(x[r], 0.9);
                own.add(interval.predicted(), y[r], 1);
                for (int k = 0; k < y[r].length; k++) {
                    covered += interval.lower()[k] <= y[r][k] && y[r][k] <= interval.upper()[k] ? 1 : 0;
                }
            }
            learner.learn(x[r], y[r]);
        }
        OnlineBench.print(
                "sarcos, nRMSE over %d rows: learner %.3f (90%% intervals cover %.3f); recursive least squares %.3f, or %.3f"
                        + " when it forgets in 1,000 rows",
                x.length,
                own.errors().nrmse(),
                (double) covered / targets.size() / (x.length - UNSCORED),
                leastSquares(x, y, targets, 1),
                leastSquares(x, y, targets, 0.999));
    }

    private static double leastSquares(double[][] x, double[][] y, List<String> targets, double keep) {
        int size = x[0].length + 1;
        double[][] covariance = new double[size][size], weights = new double[targets.size()][size];
        IntStream.range(0, size).forEach(i -> covariance[i][i] = 100);
        Errors.Tally tally = new Errors.Tally(targets);
        for (int r = 0; r < x.length; r++) {
            double[] row = Arrays.copyOf(x[r], size);
            row[size - 1] = 1;
            double[] predicted = times(weights, row), gain = times(covariance, row);
            double divisor = keep + times(new double[][] {gain}, row)[0];
            if (r >= UNSCORED) {
                tally.add(predicted, y[r], 1);
            }
            for (int i = 0; i < size; i++) {
                for (int k = 0; k < predicted.length; k++) {
                    weights[k][i] += (y[r][k] - predicted[k]) * gain[i] / divisor;
                }
                for (int j = 0; j < size; j++) {
                    covariance[i][j] = (covariance[i][j] - gain[i] * gain[j] / divisor) / keep;
                }
            }
        }
        return tally.errors().nrmse();
    }

    private static double[] times(double[][] matrix, double[] vector) {
        return Arrays.stream(matrix)
                .mapToDouble(row -> IntStream.range(0, row.length)
                        .mapToDouble(i -> row[i] * vector[i])
                        .sum())
                .toArray();
    }
}
