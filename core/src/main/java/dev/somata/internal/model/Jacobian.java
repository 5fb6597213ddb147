package dev.somata.internal.model;

import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.encode.Coding;
import java.util.Arrays;

/** Predicts a row and differentiates the prediction, by the chain rule from the link back to the cells. For one thread. */
public final class Jacobian implements Differentiable {
    private final Predictor model;
    private final Predictor.Cursor cursor;
    private final double[] outputs;
    // Derivatives by the encoded row: of one output, of one readout's sum, and of the fade.
    private final double[] slopes;
    private final double[] sumSlopes;
    private final double[] fadeSlopes;

    public Jacobian(Predictor model) {
        this.model = model;
        this.cursor = model.cursor();
        this.outputs = new double[model.outputs()];
        this.slopes = new double[model.encoder().dimensions()];
        this.sumSlopes = new double[slopes.length];
        this.fadeSlopes = new double[slopes.length];
    }

    @Override
    public double[] predict(double[] cells) {
        cursor.predict(cells, outputs);
        return outputs;
    }

    /** Where the last row fell. */
    public Predictor.Cursor cursor() {
        return cursor;
    }

    @Override
    public double novelty() {
        return cursor.novelty();
    }

    public double[][] jacobian(double[] cells) {
        double[][] jacobian = new double[outputs.length][cells.length];
        jacobian(cells, jacobian);
        return jacobian;
    }

    /** Writes the derivatives {@code [output][column]} in the columns' own units, which are zero for a category or a gap. Allocates nothing. */
    @Override
    public void jacobian(double[] cells, double[][] jacobian) {
        predict(cells);
        Readout fallback = model.fallback();
        Features.Cursor fallbackFeatures = cursor.fallbackFeatures();
        double fade = cursor.fade();
        if (fade > 0) {
            Arrays.fill(fadeSlopes, 0);
            model.novelty().addFadeSlopes(cursor.row(), cursor.distance(), cursor.response(), fadeSlopes);
        }
        for (int k = 0; k < outputs.length; k++) {
            Arrays.fill(slopes, 0);
            double own = add(model.readout(), cursor.features(), k, 1 - fade);
            if (fallback != null && fallbackFeatures != null && fade > 0) {
                double linear = add(fallback, fallbackFeatures, k, fade);
                RowKernels.ACTIVE.addScaled(slopes, linear - own, fadeSlopes, slopes.length);
            }
            Arrays.fill(jacobian[k], 0);
            for (int d = 0; d < slopes.length; d++) {
                Coding coding = model.encoder().coding(d);
                jacobian[k][coding.column()] += slopes[d] * coding.slope(cells[coding.column()]);
            }
        }
    }

    /** Adds {@code share} of one output's slopes along the encoded row, and returns that output. */
    private double add(Readout readout, Features.Cursor features, int output, double share) {
        double sum = features.sum(readout.weights()[output]);
        Arrays.fill(sumSlopes, 0);
        features.addSlopes(cursor.row(), readout.weights()[output], sumSlopes);
        RowKernels.ACTIVE.addScaled(slopes, share * readout.link().slope(output, sum), sumSlopes, slopes.length);
        return readout.link().apply(output, sum);
    }
}
