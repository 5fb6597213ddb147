package dev.somata.lab.arm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.somata.table.Table;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BabblingTest {
    @Test
    void thePapersRowsTakeAboutAHundredThousandCommandsAndStayInItsBox() {
        Babbling motion = new Babbling(Arm.BARE, 1);
        long outside = Stream.generate(motion::next)
                .limit(Babbling.PAPER_ROWS)
                .filter(row -> Math.abs(row[7]) > 0.6 || row[8] < -0.8 || row[8] > 0.2 || Math.abs(row[9]) > 0.6)
                .count();
        assertThat(motion.commands()).isBetween(99_000L, 101_000L);
        assertThat(outside).isLessThan(Babbling.PAPER_ROWS / 2000);
    }

    @Test
    void jointsKeepToTheirLimitsAndTheirSpeed() {
        Table log = new Babbling(Arm.BARE, 2).take(3000);
        assertThat(log.names()).containsExactly("q1", "q2", "q3", "q4", "q5", "q6", "q7", "x", "y", "z");
        for (Joint joint : Arm.JOINTS) {
            double[] angles = log.numbers(joint.name());
            assertThat(Arrays.stream(angles)).allMatch(angle -> angle >= joint.lowest() && angle <= joint.highest());
            assertThat(IntStream.range(1, angles.length))
                    .allMatch(r -> Math.abs(angles[r] - angles[r - 1]) < 51.5 + 1e-9);
        }
    }

    @Test
    void aToolChangesThePositionsButNotThePath() {
        double[] bare = new Babbling(Arm.BARE, 3).take(10).toRows()[9];
        Babbling motion = new Babbling(Arm.BARE, 3);
        motion.take(9);
        double[] tooled = motion.switchTo(new Arm(0.2)).next();
        double[] angles = Arrays.copyOf(bare, 7);
        assertThat(tooled).startsWith(angles).endsWith(new Arm(0.2).hand(angles));
    }

    @Test
    void posesCanBeHeldToPartOfTheRange() {
        double[] elbow = new Babbling(Arm.BARE, 4).between(0.5, 1).take(500).numbers("q4");
        assertThat(Arrays.stream(elbow)).allMatch(angle -> angle >= 66.5 && angle <= 132.6);
    }
}
