package dev.somata.internal.gradient;

import static dev.somata.internal.gradient.LearnedProjection.AXES;

import dev.somata.internal.compute.kernel.BatchKernels;
import dev.somata.internal.model.Features;
import dev.somata.internal.model.MapTerm;
import dev.somata.internal.model.Metric;
import dev.somata.internal.model.Penalty;
import dev.somata.internal.model.Readout;
import dev.somata.internal.model.WarpedMap;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.output.OutputFunction;
import dev.somata.readout.ReadoutKind;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A small map whose projection, prototypes and readout all move by gradient descent. The activities are
 * {@code exp(-a^2)} over their sum, which is a softmax of {@code 2 w.z - |w|^2} at position z. Arrays hold a batch of
 * rows side by side. Not thread-safe.
 */
final class SmallMap {
    static final int BATCH = 128;

    private static final Lattice LATTICE = Lattice.chain(32);
    private static final int UNITS = LATTICE.units();

    /** How fast prototypes and weights move, beside the projection. */
    private static final float PROTOTYPE_SCALE = 0.3f;

    private static final float WEIGHT_SCALE = 10f;
    private static final BatchKernels KERNELS = BatchKernels.ACTIVE;

    private final BinnedRows rows;
    private final Loss loss;
    private final int outputs;
    private final LearnedProjection projection;
    /** {@code [unit][axis]} and {@code [output][unit]}, before their scales. */
    private final Adam prototypes;

    private final Adam readout;
    /** {@code [unit][2 w, then -|w|^2]} and {@code [output][unit]}. */
    private final float[] logitWeights = new float[UNITS * (AXES + 1)];

    private final float[] weights;

    // The forward pass.
    private final int[] batch = new int[BATCH];
    private final float[][] positions = new float[BATCH][AXES];
    private final float[][] axes = new float[AXES + 1][BATCH];
    private final float[][] activities = new float[UNITS][BATCH];
    private final float[][] sums;
    private final float[] greatest = new float[BATCH];
    private final float[] totals = new float[BATCH];

    // The derivatives by each of those.
    private final float[][] bySums;
    private final float[][] bySumsOfRow;
    private final float[][] byWeights;
    private final float[][] byLogits = new float[UNITS][BATCH];
    private final float[][] byLogitWeights = new float[UNITS][AXES];
    private final float[][] byAxes = new float[AXES][BATCH];
    private final float[] flat = new float[UNITS * BATCH];

    SmallMap(BinnedRows rows, Loss loss, SplittableRandom random) {
        this.rows = rows;
        this.loss = loss;
        this.outputs = rows.outputs();
        this.projection = new LearnedProjection(rows, random);
        this.prototypes = new Adam(UNITS * AXES);
        this.readout = new Adam(outputs * UNITS);
        this.sums = new float[padded(outputs, BatchKernels.GROUP)][BATCH];
        this.weights = new float[sums.length * UNITS];
        this.bySums = Arrays.copyOf(sums, outputs);
        this.bySumsOfRow = new float[BATCH][padded(outputs, BatchKernels.WIDTH)];
        this.byWeights = new float[UNITS][bySumsOfRow[0].length];
        Arrays.fill(axes[AXES], 1);
        for (int i = 0; i < prototypes.values.length; i++) {
            prototypes.values[i] = (float) (Adam.normal(random) / Math.sqrt(AXES) / PROTOTYPE_SCALE);
        }
        for (int k = 0; k < outputs; k++) {
            double prior = loss.prior(k);
            for (int unit = 0; unit < UNITS; unit++) {
                readout.values[k * UNITS + unit] = (float) ((prior + Adam.normal(random)) / WEIGHT_SCALE);
            }
        }
        scale();
    }

    private static int padded(int count, int multiple) {
        return (count + multiple - 1) / multiple * multiple;
    }

    private void scale() {
        for (int unit = 0; unit < UNITS; unit++) {
            float square = 0;
            for (int i = 0; i < AXES; i++) {
                float w = PROTOTYPE_SCALE * prototypes.values[unit * AXES + i];
                logitWeights[unit * (AXES + 1) + i] = 2 * w;
                square += w * w;
            }
            logitWeights[unit * (AXES + 1) + AXES] = -square;
        }
        for (int i = 0; i < readout.values.length; i++) {
            weights[i] = WEIGHT_SCALE * readout.values[i];
        }
    }

    /** A batch is the rows that {@code order} names from {@code first} on, going round to its start if need be. */
    private void forward(int[] order, int first) {
        place(order, first);
        KERNELS.product(logitWeights, AXES + 1, 1, axes, activities);
        softmax(activities);
        KERNELS.product(weights, UNITS, 1, activities, sums);
    }

    private void place(int[] order, int first) {
        for (int r = 0; r < BATCH; r++) {
            batch[r] = order[(first + r) % order.length];
            projection.place(batch[r], positions[r]);
            for (int i = 0; i < AXES; i++) {
                axes[i][r] = positions[r][i];
            }
        }
    }

    private void softmax(float[][] logits) {
        System.arraycopy(logits[0], 0, greatest, 0, BATCH);
        for (float[] own : logits) {
            Lanes.raise(greatest, own);
        }
        Arrays.fill(totals, 0);
        for (float[] own : logits) {
            KERNELS.exp(own, greatest);
            Lanes.addScaled(totals, 1, own);
        }
        for (int r = 0; r < BATCH; r++) {
            totals[r] = 1 / totals[r];
        }
        for (float[] own : logits) {
            Lanes.multiply(own, totals);
        }
    }

    /** Replaces the sums by the derivatives of the loss. */
    private void miss() {
        if (loss.link.classifies()) {
            softmax(bySums);
        }
        for (int k = 0; k < outputs; k++) {
            for (int r = 0; r < BATCH; r++) {
                bySums[k][r] = loss.miss(batch[r], k, bySums[k][r]);
            }
        }
    }

    /** One step down the loss of a batch. */
    void learn(int[] order, int first, double rate, float penalty) {
        forward(order, first);
        miss();
        throughReadout();
        throughSoftmax();
        throughLogits();
        throughPositions();
        projection.step(rate, penalty);
        prototypes.step(rate);
        readout.step(rate);
        scale();
    }

    private void throughReadout() {
        for (int r = 0; r < BATCH; r++) {
            float weight = (float) rows.examples.weights()[batch[r]] / BATCH;
            for (int k = 0; k < outputs; k++) {
                bySums[k][r] *= weight;
                bySumsOfRow[r][k] = bySums[k][r];
            }
        }
        KERNELS.product(flattened(activities), BATCH, 1, bySumsOfRow, byWeights);
        for (int i = 0; i < readout.gradient.length; i++) {
            readout.gradient[i] = byWeights[i % UNITS][i / UNITS];
        }
        KERNELS.product(weights, 1, UNITS, bySums, byLogits);
    }

    private void throughPositions() {
        for (int r = 0; r < BATCH; r++) {
            for (int i = 0; i < AXES; i++) {
                positions[r][i] = byAxes[i][r];
            }
            projection.addGradient(batch[r], positions[r]);
        }
    }

    private void throughSoftmax() {
        Arrays.fill(totals, 0);
        for (int unit = 0; unit < UNITS; unit++) {
            Lanes.addProducts(totals, byLogits[unit], activities[unit]);
        }
        for (int unit = 0; unit < UNITS; unit++) {
            Lanes.addScaled(byLogits[unit], -1, totals);
            Lanes.multiply(byLogits[unit], activities[unit]);
        }
    }

    private void throughLogits() {
        KERNELS.product(flattened(byLogits), BATCH, 1, positions, byLogitWeights);
        KERNELS.product(logitWeights, 1, AXES + 1, byLogits, byAxes);
        for (int unit = 0; unit < UNITS; unit++) {
            float total = Lanes.sum(byLogits[unit]);
            for (int i = 0; i < AXES; i++) {
                prototypes.gradient[unit * AXES + i] =
                        2 * byLogitWeights[unit][i] - total * logitWeights[unit * (AXES + 1) + i];
            }
        }
    }

    private float[] flattened(float[][] byUnit) {
        for (int unit = 0; unit < UNITS; unit++) {
            System.arraycopy(byUnit[unit], 0, flat, unit * BATCH, BATCH);
        }
        return flat;
    }

    /** The weighted sum of some rows' squared misses. */
    double squaredError(int[] tested) {
        double error = 0;
        for (int first = 0; first < tested.length; first += BATCH) {
            forward(tested, first);
            miss();
            for (int r = 0; r < Math.min(BATCH, tested.length - first); r++) {
                for (float[] misses : bySums) {
                    error += rows.examples.weights()[tested[first + r]] * misses[r] * misses[r];
                }
            }
        }
        return error;
    }

    /** The map as it is now. */
    Readout readout() {
        double[][] places = new double[UNITS][AXES], own = new double[outputs][UNITS];
        for (int unit = 0; unit < UNITS; unit++) {
            for (int i = 0; i < AXES; i++) {
                places[unit][i] = logitWeights[unit * (AXES + 1) + i] / 2;
            }
            for (int k = 0; k < outputs; k++) {
                own[k][unit] = weights[k * UNITS + unit];
            }
        }
        MapTerm map = new MapTerm(
                Metric.identity(AXES),
                Codebook.of(LATTICE, places),
                OutputFunction.softmax(1, 2),
                ReadoutKind.LINEAR,
                Penalty.SIZE);
        return new Readout(Features.of(new WarpedMap(projection.warp(), map, true)), new double[] {1}, own, loss.link);
    }
}
