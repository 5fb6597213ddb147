package dev.somata.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.lab.arena.Arena;
import dev.somata.lab.arena.ArenaExperiment;
import dev.somata.lab.arena.Remapping;
import dev.somata.lab.cells.CellsExperiment;
import dev.somata.lab.cells.Trajectory;
import dev.somata.lab.memory.MemoryExperiment;
import dev.somata.lab.support.SupportExperiment;
import dev.somata.lab.touch.Cuboid;
import dev.somata.lab.touch.Finger;
import dev.somata.lab.touch.TouchExperiment;
import dev.somata.lab.trial.Outcome;
import dev.somata.lab.trial.Score;
import dev.somata.lab.trial.Walk;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Small runs of each experiment. */
class ExperimentsTest {
    @Test
    void deeperContextsRememberMoreOfTheMackeyGlassSeries() {
        Outcome outcome = new MemoryExperiment(1).run(Workers.all());
        assertThat(outcome.score(MemoryExperiment.TASK, Score.PLAIN)).isCloseTo(0.17, within(0.01));
        assertThat(outcome.score(MemoryExperiment.TASK, Score.MERGE)).isLessThan(0.10);
        assertThat(outcome.score(MemoryExperiment.TASK, MemoryExperiment.GAMMA)).isLessThan(0.08);
    }

    @Test
    void memoryPlacesTheAgentAndOnlyAnotherArenaMovesItsFields() {
        Outcome outcome = new ArenaExperiment(4000, 1).run(Workers.all());
        assertThat(outcome.score(Arena.SLIDING.description(), Score.PLAIN)).isLessThan(0.35);
        assertThat(outcome.score(Arena.SLIDING.description(), ArenaExperiment.TRACED))
                .isGreaterThan(0.6);
        assertThat(outcome.score(Arena.BARE.description(), ArenaExperiment.TRACED))
                .as("symmetry")
                .isLessThan(0.27);
        assertThat(outcome.score(Remapping.Setting.OTHER_CUE.description(), Remapping.CORRELATION))
                .isGreaterThan(0.6);
        assertThat(outcome.score(Remapping.Setting.OTHER_ARENA.description(), Remapping.CORRELATION))
                .isLessThan(0.1);
    }

    @Test
    void aFingerTellsShapesByMemoryButNotItsPlaceOnABareCube() {
        Outcome outcome = new TouchExperiment(Finger.Policy.RANDOM, 60, 1).run(Workers.all());
        assertThat(outcome.score(TouchExperiment.PAIR, Score.MERGE)).isGreaterThan(0.95);
        assertThat(outcome.score(TouchExperiment.PAIR, Score.PLAIN)).isLessThan(0.65);
        assertThat(outcome.score(TouchExperiment.BARE_CUBE, Score.MERGE)).isCloseTo(1.0 / 24, within(0.02));
    }

    @ParameterizedTest
    @EnumSource(Finger.Policy.class)
    void aFingerReachesEveryCellOfABar(Finger.Policy policy) {
        Walk walk = new Finger(new Cuboid(1, 2, 4), new SplittableRandom(1)).explore(3000, policy, false);
        assertThat(Arrays.stream(walk.places()).distinct().sorted().toArray())
                .isEqualTo(IntStream.range(0, 28).toArray());
    }

    @Test
    void learnedCellsBeatTheirShuffledControls() {
        Outcome outcome = new CellsExperiment(Trajectory.simulate(30_000, 1), 60_000, 1).run(Workers.all());
        assertThat(outcome.score(CellsExperiment.Kind.PLACE.task(), CellsExperiment.LEARNED))
                .isGreaterThan(3);
        assertThat(outcome.score(CellsExperiment.Kind.PLACE.task(), CellsExperiment.SHUFFLED))
                .isLessThan(1);
        assertThat(outcome.score(CellsExperiment.Kind.BORDER.task(), CellsExperiment.LEARNED))
                .isGreaterThan(0.7);
        assertThat(outcome.score(CellsExperiment.Kind.UNLIMITED.task(), CellsExperiment.LEARNED))
                .isLessThan(0.3);
    }

    @Test
    void solvingRestsThePalmWhereRegressingTheJointsDoesNot() {
        Outcome outcome = new SupportExperiment(150_000, 1).run(Workers.all());
        assertThat(outcome.score(SupportExperiment.TASK, SupportExperiment.SOLVED))
                .isGreaterThan(0.8);
        assertThat(outcome.score(SupportExperiment.TASK, SupportExperiment.REGRESSION))
                .isLessThan(0.05);
    }
}
