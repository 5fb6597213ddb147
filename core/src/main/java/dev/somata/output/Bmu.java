package dev.somata.output;

import dev.somata.kernel.RowKernels;
import java.util.Arrays;

/** The classic output: only the best matching unit is active. */
record Bmu() implements BuiltIn {
    @Override
    public void apply(double[] squaredDistances, double[] activity) {
        Arrays.fill(activity, 0);
        activity[RowKernels.ACTIVE.smallest(squaredDistances)] = 1;
    }

    @Override
    public void pullBack(double[] squaredDistances, double[] activity, double[] gradient) {
        Arrays.fill(gradient, 0, activity.length, 0);
    }

    @Override
    public Family family() {
        return Family.BMU;
    }
}
