package dev.somata.lab.trial;

import dev.somata.SequenceMap;
import dev.somata.SequenceModel;
import dev.somata.SequenceTrainer;
import dev.somata.encoder.Scaling;
import dev.somata.lattice.Lattice;
import dev.somata.output.OutputFunction;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What an agent senses, step by step, and where it really is.
 *
 * @param senses {@code [step][sense]}
 * @param places numbered from 0; no map ever sees them
 */
public record Walk(List<String> names, double[][] senses, int[] places) {
    /** The column that tells joined walks apart. */
    public static final String NUMBER = "walk";

    /** On senses that are 0 or 1, this makes a unit's activity {@code exp(-d / 0.02)} at the merged distance {@code d}. */
    private static final OutputFunction TUNING = OutputFunction.softmax(Math.sqrt(0.02 / 2), 1);

    /** Units compete for a total activity of 1. */
    private static final OutputFunction SHARES = (squaredDistances, activity) -> {
        TUNING.apply(squaredDistances, activity);
        double total = 0;
        for (double share : activity) {
            total += share;
        }
        for (int unit = 0; unit < activity.length; unit++) {
            // Products of smaller shares would be subnormal, and slow.
            activity[unit] = activity[unit] < 1e-12 ? 0 : activity[unit] / total;
        }
    };

    public Table table() {
        return joined(List.of(this));
    }

    /** The senses of one walk after another, and each walk's {@link #NUMBER}. */
    public static Table joined(List<Walk> walks) {
        double[] numbers = IntStream.range(0, walks.size())
                .flatMap(w -> Arrays.stream(walks.get(w).places).map(place -> w))
                .asDoubleStream()
                .toArray();
        return Table.of(
                        walks.get(0).names,
                        walks.stream()
                                .flatMap(walk -> Arrays.stream(walk.senses))
                                .toArray(double[][]::new))
                .beside(Table.ofNumbers(NUMBER, numbers));
    }

    /** A trainer of maps that take the senses of joined walks as they are. */
    public static SequenceTrainer trainer(Lattice lattice, long seed, Workers workers) {
        return SequenceModel.trainer()
                .group(NUMBER)
                .lattice(lattice)
                .scaling(Scaling.NONE)
                .seed(seed)
                .threads(workers.threads());
    }

    /** Each unit's activity at each step, without a trace. */
    public Table activities(SequenceMap map, Workers workers) {
        return map.behind().activities(map.rows(table()), SHARES, workers);
    }
}
