package dev.somata.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.PrimitiveIterator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class TimingTest {
    @Test
    void theBestRunWithinTheBudgetCounts() {
        PrimitiveIterator.OfDouble runs = DoubleStream.of(5, 2, 0.5, 1, 0.1).iterator();
        assertThat(new Timing(3, 8).least(runs::nextDouble)).isEqualTo(0.5);
    }

    @Test
    void aLongFirstRunIsNotRepeated() {
        PrimitiveIterator.OfDouble runs = DoubleStream.of(9, 1).iterator();
        assertThat(new Timing(3, 8).least(runs::nextDouble)).isEqualTo(9);
    }
}
