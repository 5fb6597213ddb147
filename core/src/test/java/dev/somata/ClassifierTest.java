package dev.somata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.predictor.Confusion;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassifierTest {
    private static final ClassifierTrainer QUICK = Classifier.trainer().effort(Effort.QUICK);

    /** A ring, a disc inside it, and the corners. */
    private static Table rings(int rows, long seed) {
        Table points = Samples.surface(rows, seed, 0.05, x -> Math.hypot(x[0], x[1]));
        String[] labels = Arrays.stream(points.numbers("y"))
                .mapToObj(r -> r < 0.5 ? "007" : r < 0.9 ? "no fire" : "-1")
                .toArray(String[]::new);
        return points.select(List.of("a", "b")).beside(Table.ofText("zone", labels));
    }

    @Test
    void curvedBordersAreLearnedAndLabelsComeBackAsWritten() {
        Classifier model = QUICK.fit(rings(700, 1), "zone");
        assertThat(model.evaluate(rings(700, 2)).accuracy()).isGreaterThan(0.85);
        assertThat(model.predict(Table.of(List.of("a", "b"), new double[][] {{0, 0}, {0.7, 0}, {0.9, 0.9}}))
                        .text("predicted_zone"))
                .containsExactly("007", "no fire", "-1");
    }

    @Test
    void theStatedProbabilityMatchesHowOftenTheClassIsRight() {
        Classifier model = QUICK.fit(rings(700, 1), "zone");
        Table test = rings(1500, 2);
        double[][] shares = model.predict(test, PredictionOptions.defaults().probabilities())
                .toRows();
        assertThat(List.of(shares))
                .allSatisfy(row -> assertThat(row[1] + row[2] + row[3]).isCloseTo(1, within(1e-12)));
        assertThat(Arrays.stream(shares)
                        .mapToDouble(row -> row[1 + (int) row[0]])
                        .average()
                        .orElseThrow())
                .isCloseTo(model.evaluate(test).accuracy(), within(0.04));
    }

    @Test
    void logisticRegressionOfManyClassesNearlyMatchesTheBestRule() {
        int classes = 80, columns = 8;
        Random random = new Random(1);
        double[][] centres = new double[classes][], rows = new double[3200][columns];
        Arrays.setAll(centres, c -> random.doubles(columns, -4, 4).toArray());
        String[] labels = new String[rows.length];
        int nearestIsRight = 0;
        for (int r = 0; r < rows.length; r++) {
            int label = random.nextInt(classes);
            double[] row = rows[r];
            Arrays.setAll(row, d -> centres[label][d] + random.nextGaussian());
            labels[r] = "class " + label;
            double own = squaredDistance(row, centres[label]);
            nearestIsRight += Arrays.stream(centres).allMatch(c -> squaredDistance(row, c) >= own) ? 1 : 0;
        }

        Classifier model = QUICK.fit(Table.of(rows).beside(Table.ofText("y", labels)), "y");

        assertThat(model.summary().linearConfusion().accuracy())
                .isGreaterThan((double) nearestIsRight / rows.length - 0.04);
    }

    private static double squaredDistance(double[] a, double[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(d -> (a[d] - b[d]) * (a[d] - b[d]))
                .sum();
    }

    @Test
    void aClassWithOneRowEarnsAHintAndAnUnseenOneCountsAsMissed() {
        Table points = Samples.waves(30, 1);
        double[] labels = Arrays.stream(points.numbers("a")).map(Math::signum).toArray();
        labels[0] = 5;
        Classifier model = QUICK.fit(points.beside(Table.ofNumbers("side", labels)), "side");
        assertThat(model.summary().hints()).anyMatch(hint -> hint.endsWith("\"5\""));
        Confusion confusion = model.evaluate(points.slice(0, 1).beside(Table.ofNumbers("side", 9)));
        assertThat(confusion.classes()).containsExactly("-1", "1", "5", "9");
        assertThat(confusion.accuracy()).isZero();
    }
}
