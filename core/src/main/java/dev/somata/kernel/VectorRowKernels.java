package dev.somata.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** {@link RowKernels} on the Vector API. Masked tails are slow on narrow vectors, so the plain twin does the tails. */
final class VectorRowKernels implements RowKernels {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final VectorShuffle<Double> SWAP_1 = swap(1);
    private static final VectorShuffle<Double> SWAP_2 = swap(2);
    private static final VectorShuffle<Double> SWAP_4 = swap(4);

    private static VectorShuffle<Double> swap(int distance) {
        return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % LANES);
    }

    /** Four vectors at once, because each multiply-add must wait four cycles for the one before it. */
    @Override
    public void squaredDistances(double[] prototypes, double[] row, double[] out) {
        int units = out.length;
        int u = 0;
        for (; u + 4 * LANES <= units; u += 4 * LANES) {
            DoubleVector s0 = DoubleVector.zero(SPECIES), s1 = s0, s2 = s0, s3 = s0;
            for (int d = 0, at = u; d < row.length; d++, at += units) {
                DoubleVector x = broadcast(SPECIES, row[d]);
                DoubleVector d0 = x.sub(fromArray(SPECIES, prototypes, at));
                DoubleVector d1 = x.sub(fromArray(SPECIES, prototypes, at + LANES));
                DoubleVector d2 = x.sub(fromArray(SPECIES, prototypes, at + 2 * LANES));
                DoubleVector d3 = x.sub(fromArray(SPECIES, prototypes, at + 3 * LANES));
                s0 = d0.fma(d0, s0);
                s1 = d1.fma(d1, s1);
                s2 = d2.fma(d2, s2);
                s3 = d3.fma(d3, s3);
            }
            s0.intoArray(out, u);
            s1.intoArray(out, u + LANES);
            s2.intoArray(out, u + 2 * LANES);
            s3.intoArray(out, u + 3 * LANES);
        }
        for (; u + LANES <= units; u += LANES) {
            DoubleVector sum = DoubleVector.zero(SPECIES);
            for (int d = 0; d < row.length; d++) {
                DoubleVector step =
                        fromArray(SPECIES, prototypes, d * units + u).sub(row[d]);
                sum = step.fma(step, sum);
            }
            sum.intoArray(out, u);
        }
        ScalarRowKernels.squaredDistancesFrom(u, prototypes, row, out);
    }

    @Override
    public void squaredManhattanDistances(double[] prototypes, double[] row, double[] out) {
        int end = SPECIES.loopBound(out.length);
        for (int u = 0; u < end; u += LANES) {
            DoubleVector sum = DoubleVector.zero(SPECIES);
            for (int d = 0; d < row.length; d++) {
                sum = sum.add(fromArray(SPECIES, prototypes, d * out.length + u)
                        .sub(row[d])
                        .abs());
            }
            sum.mul(sum).intoArray(out, u);
        }
        ScalarRowKernels.squaredManhattanDistancesFrom(end, prototypes, row, out);
    }

    /** Numbers that are not negative order as their bits do, and a minimum of longs needs no care for NaN. */
    @Override
    public int smallest(double[] values) {
        int end = SPECIES.loopBound(values.length);
        LongVector least = LongVector.broadcast(LongVector.SPECIES_PREFERRED, Long.MAX_VALUE);
        for (int i = 0; i < end; i += LANES) {
            least = least.min(fromArray(SPECIES, values, i).reinterpretAsLongs());
        }
        double value = Double.longBitsToDouble(least.reduceLanes(VectorOperators.MIN));
        int best = 0;
        for (int i = 0; i < end; i += LANES) {
            VectorMask<Double> found = fromArray(SPECIES, values, i).eq(value);
            if (found.anyTrue()) {
                best = i + found.firstTrue();
                break;
            }
        }
        return ScalarRowKernels.smallestFrom(end, values, best);
    }

    @Override
    public void scaledExp(double[] values, double shift, double scale, double[] out) {
        int end = SPECIES.loopBound(values.length);
        DoubleVector zero = DoubleVector.zero(SPECIES);
        DoubleVector one = broadcast(SPECIES, 1.0);
        for (int i = 0; i < end; i += LANES) {
            DoubleVector x = fromArray(SPECIES, values, i).sub(shift).mul(scale);
            DoubleVector rounded = x.fma(Exp.LOG2_E, Exp.ROUNDER);
            DoubleVector k = rounded.sub(Exp.ROUNDER);
            DoubleVector r = k.fma(broadcast(SPECIES, -Exp.LN2_LOW), k.fma(broadcast(SPECIES, -Exp.LN2_HIGH), x));
            // Even and odd powers apart: two short chains of multiply-adds overlap where one long chain would wait.
            DoubleVector r2 = r.mul(r);
            DoubleVector even = r2.fma(Exp.C12, Exp.C10)
                    .fma(r2, broadcast(SPECIES, Exp.C8))
                    .fma(r2, broadcast(SPECIES, Exp.C6))
                    .fma(r2, broadcast(SPECIES, Exp.C4))
                    .fma(r2, broadcast(SPECIES, 0.5))
                    .fma(r2, one);
            DoubleVector odd = r2.fma(Exp.C11, Exp.C9)
                    .fma(r2, broadcast(SPECIES, Exp.C7))
                    .fma(r2, broadcast(SPECIES, Exp.C5))
                    .fma(r2, broadcast(SPECIES, Exp.C3))
                    .fma(r2, one);
            LongVector power = rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, Exp.EXPONENT_SHIFT);
            odd.fma(r, even)
                    .reinterpretAsLongs()
                    .add(power)
                    .reinterpretAsDoubles()
                    .blend(zero, x.lt(Exp.LOWEST))
                    .intoArray(out, i);
        }
        ScalarRowKernels.scaledExpFrom(end, values, shift, scale, out);
    }

    @Override
    public void sqrt(double[] values, double[] out) {
        int end = SPECIES.loopBound(values.length);
        for (int i = 0; i < end; i += LANES) {
            fromArray(SPECIES, values, i).sqrt().intoArray(out, i);
        }
        ScalarRowKernels.sqrtFrom(end, values, out);
    }

    @Override
    public void multiply(double[] values, double scale, double[] factors) {
        int end = SPECIES.loopBound(factors.length);
        for (int i = 0; i < end; i += LANES) {
            fromArray(SPECIES, factors, i)
                    .mul(scale)
                    .mul(fromArray(SPECIES, values, i))
                    .intoArray(values, i);
        }
        ScalarRowKernels.multiplyFrom(end, values, scale, factors);
    }

    @Override
    public void divideByRoot(double[] values, double[] squares) {
        int end = SPECIES.loopBound(squares.length);
        for (int i = 0; i < end; i += LANES) {
            DoubleVector square = fromArray(SPECIES, squares, i);
            fromArray(SPECIES, values, i)
                    .div(square.sqrt())
                    .blend(0.0, square.eq(0.0))
                    .intoArray(values, i);
        }
        ScalarRowKernels.divideByRootFrom(end, values, squares);
    }

    @Override
    public void offsets(
            double[] activity, double scale, double x, double[] prototypes, int from, double[] out, int at) {
        int end = SPECIES.loopBound(activity.length);
        DoubleVector position = broadcast(SPECIES, x);
        for (int u = 0; u < end; u += LANES) {
            fromArray(SPECIES, activity, u)
                    .mul(scale)
                    .mul(position.sub(fromArray(SPECIES, prototypes, from + u)))
                    .intoArray(out, at + u);
        }
        ScalarRowKernels.offsetsFrom(end, activity, scale, x, prototypes, from, out, at);
    }

    @Override
    public double dot(double[] a, int from, double[] b, int length) {
        DoubleVector s0 = DoubleVector.zero(SPECIES), s1 = s0;
        int end = length - length % (2 * LANES);
        for (int i = 0; i < end; i += 2 * LANES) {
            s0 = fromArray(SPECIES, a, from + i).fma(fromArray(SPECIES, b, i), s0);
            s1 = fromArray(SPECIES, a, from + i + LANES).fma(fromArray(SPECIES, b, i + LANES), s1);
        }
        if (end + LANES <= length) {
            s0 = fromArray(SPECIES, a, from + end).fma(fromArray(SPECIES, b, end), s0);
            end += LANES;
        }
        // A floating reduceLanes sum has no fixed order; this butterfly has.
        DoubleVector sum = s0.add(s1);
        if (LANES > 4) {
            sum = sum.add(sum.rearrange(SWAP_4));
        }
        if (LANES > 2) {
            sum = sum.add(sum.rearrange(SWAP_2));
        }
        return sum.add(sum.rearrange(SWAP_1)).lane(0) + ScalarRowKernels.dotFrom(end, a, from, b, length);
    }

    @Override
    public void addScaled(double[] sum, double scale, double[] values, int length) {
        int end = SPECIES.loopBound(length);
        DoubleVector factor = broadcast(SPECIES, scale);
        for (int i = 0; i < end; i += LANES) {
            fromArray(SPECIES, values, i)
                    .fma(factor, fromArray(SPECIES, sum, i))
                    .intoArray(sum, i);
        }
        ScalarRowKernels.addScaledFrom(end, sum, scale, values, length);
    }
}
