package dev.somata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.somata.encoder.Scaling;
import dev.somata.internal.encode.Moments;
import dev.somata.lattice.Lattice;
import dev.somata.map.MapTraining;
import dev.somata.map.Rule;
import dev.somata.output.OutputFunction;
import dev.somata.run.Workers;
import dev.somata.sequence.Memory;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SequenceMapTest {
    private static final SequenceTrainer SMALL =
            SequenceModel.trainer().lattice(Lattice.rect(4, 4)).scaling(Scaling.NONE);

    /** A, B and C, B as two groups, over and over. */
    private static Table pairs() {
        return Table.ofNumbers(
                        "x",
                        IntStream.range(0, 80)
                                .mapToDouble(row -> row % 2 == 1 ? 0 : row % 4 - 1)
                                .toArray())
                .beside(Table.ofNumbers(
                        "g",
                        IntStream.range(0, 80)
                                .map(row -> row / 2)
                                .asDoubleStream()
                                .toArray()));
    }

    private static Table noise(int rows) {
        return Table.ofNumbers("x", new SplittableRandom(1).doubles(rows).toArray());
    }

    @Test
    void patternsNameTheLabelsAndTheIgnoredColumns() {
        Table table = pairs().beside(Table.ofNumbers("g2", pairs().numbers("g")));
        assertThat(SMALL.labels(List.of("g*")).fitMap(table).behind().labels()).containsOnlyKeys("g", "g2");
        assertThat(SMALL.ignore(List.of("g*")).fitMap(table).columns().names()).containsExactly("x");
    }

    @Test
    void theSameInputAfterDifferentOnesHasDifferentContextsAndNoneCrossesGroups() {
        SequenceMap map = SMALL.group("g").fitMap(pairs());
        double[] contexts = map.rows(pairs()).numbers("context 1 of x[t]"),
                units = map.predict(pairs()).numbers("unit");
        assertThat(contexts[1]).isNegative();
        assertThat(contexts[3]).isPositive();
        assertThat(units[1]).isNotEqualTo(units[3]);
        assertThat(List.of(contexts[0], contexts[2], contexts[4])).containsOnly(0.0);
    }

    @Test
    void winnersAndContextsFollowTheGammaEquations() {
        double alpha = 0.7, beta = 0.3;
        Table table = noise(300);
        SequenceMap map =
                SMALL.memory(Memory.gamma(2).withAlpha(alpha).withBeta(beta)).fitMap(table);
        double[][] units = map.behind().prototypes();
        double mean = Moments.of(table.numbers("x")).mean();
        double[] winners = map.predict(table).numbers("unit"), context = new double[2];
        SequenceMap.Walker walker = map.stepper();
        for (int row = 0; row < winners.length; row++) {
            double x = table.numbers("x")[row];
            int nearest = IntStream.range(0, units.length)
                    .boxed()
                    .min(Comparator.comparingDouble(u -> (1 - alpha) * Math.pow(x - units[u][0], 2)
                            + alpha
                                    / 2
                                    * (Math.pow(context[0] - units[u][1], 2) + Math.pow(context[1] - units[u][2], 2))))
                    .orElseThrow();
            assertThat(winners[row]).isEqualTo(nearest);
            assertThat(walker.step(x).unit()).isEqualTo(nearest);
            context[0] = beta * units[nearest][1] + (1 - beta) * (units[nearest][0] - mean);
            context[1] = beta * units[nearest][2] + (1 - beta) * units[nearest][1];
        }
    }

    @Test
    void aMapWithMemoryKnowsTheLastStepOfNoiseAndOneWithoutDoesNot() {
        Table table = noise(2000);
        ToDoubleFunction<Memory> error =
                memory -> SMALL.memory(memory).fitMap(table).winners(table).temporalError("x", 2)[1];
        assertThat(error.applyAsDouble(Memory.NONE)).isCloseTo(Math.sqrt(1.0 / 12), within(0.01));
        assertThat(error.applyAsDouble(Memory.lags(2))).isLessThan(0.1);
        assertThat(error.applyAsDouble(Memory.merge())).isLessThan(0.22);
    }

    @Test
    void transitionsCountOnlyStepsWithinASequence() {
        Table transitions = SMALL.group("g").fitMap(pairs()).winners(pairs()).transitions();
        assertThat(transitions.numbers("count")).containsExactly(20, 20);
    }

    @Test
    void aTraceLeaksWithinASequenceAndStartsAfreshInTheNext() {
        SequenceMap map =
                SMALL.group("g").memory(Memory.merge().withTrace(0.75)).fitMap(pairs());
        double[][] traces =
                map.activities(pairs(), OutputFunction.bmu(), Workers.ONE).toRows();
        assertThat(Arrays.stream(traces).limit(3).map(row -> Arrays.stream(row).sum()))
                .containsExactly(0.25, 0.4375, 0.25);
    }

    @Test
    void wholeSequencesAreToldApartByTheOrderOfTheSameValues(@TempDir Path folder) {
        Table table = Table.ofNumbers(
                        "x",
                        IntStream.range(0, 480)
                                .map(row -> row / 12 % 2 == 0 ? row % 3 : 2 - row % 3)
                                .asDoubleStream()
                                .toArray())
                .beside(Table.ofNumbers(
                        "g",
                        IntStream.range(0, 480)
                                .map(row -> row / 12)
                                .asDoubleStream()
                                .toArray()))
                .beside(Table.ofText(
                        "way",
                        IntStream.range(0, 480)
                                .mapToObj(row -> row / 12 % 2 == 0 ? "up" : "down")
                                .toArray(String[]::new)));
        SMALL.group("g")
                .readout(readout -> readout.effort(Effort.QUICK))
                .fitClassifier(table, "way")
                .save(folder.resolve("ways.som"));
        SequenceClassifier model = SequenceClassifier.load(folder.resolve("ways.som"));
        assertThat(model.evaluate(table).rows()).isEqualTo(40);
        assertThat(model.predict(table).text("predicted_way")).isEqualTo(table.text("way"));
    }

    @Test
    void aMergeMapRefusesTheBatchRule() {
        assertThatThrownBy(
                        () -> SMALL.map(MapTraining.defaults().rule(Rule.BATCH)).fitMap(noise(50)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("online rule");
    }
}
