package dev.somata.internal.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Gram matrix and its solve against EJML, at sizes on either side of a tile and of a panel. */
class AlgebraKernelsTest {
    private static final int ROWS = 150;

    private static SymmetricMatrix gram(DMatrixRMaj rows, Workers workers) {
        RowBatch batch = new RowBatch(ROWS, rows.numCols);
        for (int r = 0; r < ROWS; r++) {
            batch.set(
                    r,
                    1,
                    Arrays.copyOf(CommonOps_DDRM.extractRow(rows, r, null).data, SymmetricMatrix.padded(rows.numCols)));
        }
        SymmetricMatrix gram = new SymmetricMatrix(rows.numCols);
        batch.addTo(gram, ROWS, workers);
        gram.addToDiagonal(0, rows.numCols, 1);
        return gram;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 23, 24, 25, 119, 121, 250})
    void ridgeSystemsAreSolvedAsEjmlSolvesThemWithTheSameBitsOnAnyThreads(int size) {
        Random random = new Random(size);
        DMatrixRMaj rows = DMatrixRMaj.wrap(
                ROWS, size, random.doubles((long) ROWS * size, -1, 1).toArray());
        DMatrixRMaj b = new DMatrixRMaj(random.doubles(size).toArray());
        DMatrixRMaj reference = CommonOps_DDRM.identity(size);
        CommonOps_DDRM.multAddTransA(rows, rows, reference);
        DMatrixRMaj x = new DMatrixRMaj(size, 1);
        CommonOps_DDRM.solve(reference, b, x);

        SymmetricMatrix gram = gram(rows, Workers.ONE);
        assertThat(gram.times(b.data)).containsExactly(CommonOps_DDRM.mult(reference, b, null).data, within(1e-9));
        double[] solved = Cholesky.inPlace(gram, Workers.ONE).orElseThrow().solve(b.data);
        assertThat(solved).containsExactly(x.data, within(1e-9));
        Workers three = new Workers(3);
        assertThat(Cholesky.inPlace(gram(rows, three), three)
                        .orElseThrow()
                        .inverse(three)
                        .times(b.data))
                .containsExactly(x.data, within(1e-9));
        assertThat(Cholesky.inPlace(gram(rows, three), three).orElseThrow().solve(b.data))
                .isEqualTo(solved);
    }

    @ParameterizedTest
    @CsvSource({"1, 9", "24, 24", "61, 3", "130, 53"})
    void manyRightHandSidesAreSolvedAsEachIsAlone(int size, int count) {
        Random random = new Random(size);
        DMatrixRMaj rows = DMatrixRMaj.wrap(
                ROWS, size, random.doubles((long) ROWS * size, -1, 1).toArray());
        Cholesky factor = Cholesky.inPlace(gram(rows, Workers.ONE), Workers.ONE).orElseThrow();
        double[][] sides = new double[count][];
        Arrays.setAll(sides, k -> random.doubles(size).toArray());

        double[][] solved = factor.solve(count, k -> sides[k], Workers.ONE);

        for (int k = 0; k < count; k++) {
            assertThat(solved[k]).containsExactly(factor.solve(sides[k]), within(1e-12));
        }
        assertThat(factor.solve(count, k -> sides[k], new Workers(3))).isEqualTo(solved);
    }

    @Test
    void aSingularMatrixHasNoFactor() {
        SymmetricMatrix matrix = new SymmetricMatrix(2);
        matrix.addDifference(0, 1, 1);
        assertThat(Cholesky.inPlace(matrix, Workers.ONE)).isEmpty();
    }
}
