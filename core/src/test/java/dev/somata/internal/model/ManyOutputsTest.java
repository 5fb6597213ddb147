package dev.somata.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyOutputsTest {
    @Test
    void theFaintScoresOfManyClassesAreCalibrated() {
        int classes = 200, rows = 1000;
        double[][] scores = new double[rows][classes], truths = new double[rows][classes];
        for (int r = 0; r < rows; r++) {
            scores[r][r % classes] = 0.01;
            truths[r][(r + r % 2) % classes] = 1;
        }

        double factor = Probabilities.inverseTemperature(scores, truths);

        assertThat(Probabilities.softmax(scores[0], factor)[0]).isCloseTo(0.5, within(0.01));
    }

    @Test
    void rowsThatAreSummedTogetherGetTheBitsOfSingleOnes() {
        Random random = new Random(1);
        Features features = Features.of(new LinearTerm(IntStream.range(0, 42).toArray()));
        double[][] weights = new double[50][], rows = new double[101][];
        Arrays.setAll(weights, k -> random.doubles(features.size()).toArray());
        Arrays.setAll(rows, r -> random.doubles(42).toArray());
        Readout readout = new Readout(features, new double[1], weights, List.of());

        double[][] sums = readout.sums(rows, new Workers(2));

        for (int r = 0; r < rows.length; r++) {
            double[] alone = new double[weights.length];
            readout.predict(features.cursor().of(rows[r]), alone);
            assertThat(sums[r]).isEqualTo(alone);
        }
    }
}
