package dev.somata.bench.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.table.Table;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MixturesTest {
    /** Peers do not scale their columns, so their errors compare with Somata's only if this holds. */
    @Test
    void everyInputIsAlreadyStandardized() {
        Mixtures mixtures = new Mixtures(37);
        Table table = mixtures.table(10_000, 1);
        for (String input : mixtures.inputs()) {
            double[] cells = table.numbers(input);
            assertThat(Arrays.stream(cells).average().orElseThrow()).isCloseTo(0, within(0.05));
            assertThat(Arrays.stream(cells).map(x -> x * x).average().orElseThrow())
                    .isCloseTo(1, within(0.06));
        }
    }
}
