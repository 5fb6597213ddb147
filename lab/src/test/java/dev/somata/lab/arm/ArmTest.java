package dev.somata.lab.arm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class ArmTest {
    private static final double[] POSE = {30, 40, -20, 60, 100, 25, -35};

    @Test
    void atRestTheHandHangsAtTheSumOfTheOffsets() {
        assertThat(Arm.BARE.hand(new double[7]))
                .containsExactly(new double[] {0.00502, -0.21640, -0.60018}, within(1e-9));
    }

    @Test
    void aBentArmReachesTheKnownPlace() {
        assertThat(Arm.BARE.hand(POSE)).containsExactly(new double[] {0.41151, -0.41471, -0.16415}, within(5e-6));
    }

    @Test
    void aToolMovesTheTipByItsLength() {
        double[] hand = Arm.BARE.hand(POSE), tip = new Arm(0.2).hand(POSE);
        assertThat(Math.hypot(Math.hypot(tip[0] - hand[0], tip[1] - hand[1]), tip[2] - hand[2]))
                .isCloseTo(0.2, within(1e-12));
        assertThat(new Arm(0.2).hand(new double[7])[2]).isCloseTo(-0.80018, within(1e-9));
    }

    @Test
    void badSettingsAreRefused() {
        assertThatThrownBy(() -> new Arm(-1)).hasMessageContaining("tool");
        assertThatThrownBy(() -> Arm.BARE.hand(1, 2)).hasMessageContaining("7 joints");
    }
}
