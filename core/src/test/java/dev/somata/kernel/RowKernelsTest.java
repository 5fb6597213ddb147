package dev.somata.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both twins against the formulas, at lengths on either side of every vector width and unrolling. */
class RowKernelsTest {
    private static final org.assertj.core.data.Offset<Double> CLOSE = within(1e-11);
    private final Random random = new Random(1);

    static Stream<Object[]> twinsAndLengths() {
        return Stream.of(RowKernels.ACTIVE, new ScalarRowKernels())
                .flatMap(kernels -> IntStream.of(1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 47, 400, 401)
                        .mapToObj(n -> new Object[] {kernels, n}));
    }

    private double[] numbers(int count) {
        return random.doubles(count, 0, 3).toArray();
    }

    private static double[] each(int count, IntToDoubleFunction formula) {
        return IntStream.range(0, count).mapToDouble(formula).toArray();
    }

    @ParameterizedTest
    @MethodSource("twinsAndLengths")
    void distancesAreSumsOverTheDimensions(RowKernels kernels, int units) {
        double[] row = numbers(5);
        double[] prototypes = numbers(5 * units);
        double[] out = new double[units];
        kernels.squaredDistances(prototypes, row, out);
        assertThat(out)
                .containsExactly(
                        each(
                                units,
                                u -> Arrays.stream(each(5, d -> Math.pow(row[d] - prototypes[d * units + u], 2)))
                                        .sum()),
                        CLOSE);
        kernels.squaredManhattanDistances(prototypes, row, out);
        assertThat(out)
                .containsExactly(
                        each(
                                units,
                                u -> Math.pow(
                                        Arrays.stream(each(5, d -> Math.abs(row[d] - prototypes[d * units + u])))
                                                .sum(),
                                        2)),
                        CLOSE);
    }

    @ParameterizedTest
    @MethodSource("twinsAndLengths")
    void theFirstOfTiedSmallestValuesWins(RowKernels kernels, int length) {
        for (int first = 0; first < length; first++) {
            double[] values = random.doubles(length, 1, 2).toArray();
            values[first] = 0.5;
            values[length - 1] = 0.5;
            assertThat(kernels.smallest(values)).isEqualTo(first);
        }
    }

    @ParameterizedTest
    @MethodSource("twinsAndLengths")
    void theExponentialIsGoodToAFewBitsAndEndsAtZero(RowKernels kernels, int length) {
        double[] values = random.doubles(length, 0, 140).toArray();
        double[] out = new double[length];
        kernels.scaledExp(values, 1, -2, out);
        assertThat(each(length, i -> out[i] / Math.exp(-2 * (values[i] - 1))))
                .containsExactly(each(length, i -> 1), within(1e-15));
        kernels.scaledExp(each(length, i -> 1e300), 0, -1, out);
        assertThat(out).containsOnly(0);
    }

    @ParameterizedTest
    @MethodSource("twinsAndLengths")
    void elementwiseKernelsFollowTheirFormulas(RowKernels kernels, int length) {
        double[] a = numbers(length);
        double[] b = numbers(length + 3);
        a[length / 2] = 0;
        double[] out = new double[length];
        kernels.sqrt(a, out);
        assertThat(out).containsExactly(each(length, i -> Math.sqrt(a[i])));
        kernels.multiply(out, 3, a);
        assertThat(out).containsExactly(each(length, i -> 3 * a[i] * Math.sqrt(a[i])), CLOSE);
        kernels.divideByRoot(out, a);
        assertThat(out).containsExactly(each(length, i -> 3 * a[i]), CLOSE);
        kernels.addScaled(out, -2, b, length);
        assertThat(out).containsExactly(each(length, i -> 3 * a[i] - 2 * b[i]), CLOSE);
        double[] wide = new double[length + 2];
        kernels.offsets(a, 0.5, 7, b, 3, wide, 2);
        assertThat(wide).containsExactly(each(length + 2, i -> i < 2 ? 0 : 0.5 * a[i - 2] * (7 - b[i + 1])), CLOSE);
        assertThat(kernels.dot(b, 3, a, length))
                .isCloseTo(Arrays.stream(each(length, i -> a[i] * b[i + 3])).sum(), CLOSE);
    }

    @Test
    void bitsDoNotChangeOnceTheKernelsAreCompiled() {
        double[] values = numbers(37);
        double[] cold = new double[37];
        double[] warm = new double[37];
        RowKernels.ACTIVE.scaledExp(values, 0, -1, cold);
        double sum = RowKernels.ACTIVE.dot(values, 0, cold, 37);
        int changes = 0;
        for (int i = 0; i < 100_000; i++) {
            RowKernels.ACTIVE.scaledExp(values, 0, -1, warm);
            changes += Arrays.equals(warm, cold) && RowKernels.ACTIVE.dot(values, 0, warm, 37) == sum ? 0 : 1;
        }
        assertThat(changes).isZero();
    }
}
