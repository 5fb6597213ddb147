package dev.somata.internal.dataset;

import dev.somata.encoder.Transform;
import dev.somata.internal.compute.Share;
import dev.somata.internal.compute.Source;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.encode.ColumnTransforms;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.model.Features;
import dev.somata.internal.model.Gram;
import dev.somata.internal.model.Readout;
import dev.somata.internal.model.RidgeSolver;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds target values such as -9999 that stand far apart from all the others and that the inputs do not explain. Three of
 * them would ruin a least-squares fit, so their weight goes down to nothing; their rows still shape the map.
 */
public final class TargetOutliers {
    /** At most this share of the values on either side can be outliers. */
    private static final double MOST_OUTLIERS = 0.02;

    /** An outlier lies beyond a gap this many times as wide as the values before it are spread. */
    private static final double GAP = 3;

    /** The same under a skewed target's transform, on which an honest long tail has no wide gaps. */
    private static final double TRANSFORMED_GAP = 0.5;

    private static final int FEWEST_VALUES = 12;
    private static final int MOST_NAMED = 3;

    private TargetOutliers() {}

    private record Fence(double low, double middle, double high) implements Serializable {
        boolean excludes(double value) {
            return value < low || value > high;
        }

        /** Whether a value is outside, and linear regression does not get half way to it. */
        boolean isOutlier(double value, double predicted) {
            return excludes(value) && (predicted - middle) / (value - middle) < 0.5;
        }
    }

    /** The dataset with its targets' outliers turned into gaps, which a notice names. */
    public static Dataset removed(Dataset data, Inputs inputs, Workers workers, Progress progress) {
        List<ColumnProfile> profiles = ColumnProfile.of(data.targets(), workers);
        List<Fence> fences = profiles.stream().map(TargetOutliers::fence).toList();
        if (IntStream.range(0, fences.size())
                .noneMatch(k -> fences.get(k).excludes(profiles.get(k).min())
                        || fences.get(k).excludes(profiles.get(k).max()))) {
            return data;
        }
        Readout line = leastSquares(data, inputs, Outputs.untransformed(profiles, false), workers);
        Table bound = inputs.encoder().schema().bind(data.table());
        Encoder encoder = inputs.encoder();
        Table targets = data.targets();
        Table kept = Blocks.view(targets, targets.columns(), index -> {
            double[][] block = Blocks.of(targets).block(index);
            boolean fenced = IntStream.range(0, block.length)
                    .anyMatch(k -> Arrays.stream(block[k]).anyMatch(fences.get(k)::excludes));
            return fenced ? tame(block, Blocks.of(bound).block(index), fences, encoder, line) : block;
        });
        if (RareRegion.holdsAll(bound, targets, kept, workers)) {
            return data;
        }
        IntStream.range(0, fences.size())
                .forEach(k -> describe(data.targets(), kept, k).ifPresent(progress::notice));
        return data.with(kept);
    }

    private static Fence fence(ColumnProfile target) {
        double[] sorted = target.sortedSample();
        int spare = (int) Math.ceil(MOST_OUTLIERS * sorted.length);
        if (target.column().isText()
                || sorted.length < FEWEST_VALUES
                || sorted[spare] == sorted[sorted.length - 1 - spare]) {
            return new Fence(Double.NEGATIVE_INFINITY, 0, Double.POSITIVE_INFINITY);
        }
        ColumnTransform transform = ColumnTransforms.fit(Transform.AUTO, target);
        return new Fence(
                edge(sorted, spare, -1, transform),
                target.quantile(0.5),
                edge(sorted, sorted.length - 1 - spare, 1, transform));
    }

    /** Walks outwards from the bulk, moving the fence along, until the next value lies beyond it. */
    private static double edge(double[] sorted, int start, int direction, ColumnTransform transform) {
        double opposite = sorted[sorted.length - 1 - start];
        for (int i = start; ; i += direction) {
            double plain = sorted[i] + GAP * (sorted[i] - opposite);
            double transformed = transform.invert(transform.apply(sorted[i])
                    + TRANSFORMED_GAP * (transform.apply(sorted[i]) - transform.apply(opposite)));
            double fence = direction > 0 ? Math.max(plain, transformed) : Math.min(plain, transformed);
            int next = i + direction;
            if (next < 0 || next == sorted.length || direction * (sorted[next] - fence) > 0) {
                return fence;
            }
        }
    }

    private static Readout leastSquares(Dataset data, Inputs inputs, Encoder outputs, Workers workers) {
        Features features = Features.of(inputs.linearTerm());
        Gram gram = Gram.of(
                features, outputs.dimensions(), data.examples(inputs.encoder(), outputs), workers, Progress.SILENT);
        // With the weight of more than one row, a level that only the outlier has cannot explain it.
        double[] ridges = {1.5};
        return new Readout(
                features,
                ridges,
                new RidgeSolver(features, workers).solve(List.of(gram), ridges).weights(),
                outputs.codings());
    }

    private static double[][] tame(
            double[][] targets, double[][] cells, List<Fence> fences, Encoder encoder, Readout line) {
        double[][] kept = Arrays.stream(targets).map(double[]::clone).toArray(double[][]::new);
        Features.Cursor features = line.features().cursor();
        double[] row = new double[encoder.dimensions()];
        double[] predicted = new double[targets.length];
        for (int k = 0; k < targets.length; k++) {
            for (int r = 0; r < targets[k].length; r++) {
                if (fences.get(k).excludes(targets[k][r])) {
                    encoder.encode(Blocks.row(cells, r, new double[cells.length]), row);
                    line.predict(features.of(row), predicted);
                    kept[k][r] = fences.get(k).isOutlier(targets[k][r], predicted[k]) ? Double.NaN : targets[k][r];
                }
            }
        }
        return kept;
    }

    /** How many of a target's values were outliers, and the first few. */
    private static final class Finds implements Serializable {
        final List<String> named = new ArrayList<>();
        long count;

        void add(Finds later) {
            later.named.stream().limit(MOST_NAMED - named.size()).forEach(named::add);
            count += later.count;
        }
    }

    private static Finds compare(Table before, Table after, int target, Share share) {
        Finds finds = new Finds();
        for (int index = share.from(); index < share.to(); index++) {
            double[] was = Blocks.of(before).block(index)[target];
            double[] is = Blocks.of(after).block(index)[target];
            for (int r = 0; r < was.length; r++) {
                if (Double.isNaN(is[r]) && !Double.isNaN(was[r]) && finds.count++ < MOST_NAMED) {
                    finds.named.add(before.columns().get(target).format(was[r]) + " in row "
                            + ((long) index * Source.BLOCK_ROWS + r + 1));
                }
            }
        }
        return finds;
    }

    private static Optional<String> describe(Table before, Table after, int target) {
        Finds finds = Blocks.of(before)
                .sum(share -> compare(before, after, target, share), Finds::add, Workers.ONE, Progress.SILENT);
        return finds.count == 0
                ? Optional.empty()
                : Optional.of("column \"" + before.names().get(target) + "\": " + finds.count
                        + (finds.count == 1 ? " outlier among the targets was" : " outliers among the targets were")
                        + " given no weight ("
                        + String.join(", ", finds.named) + (finds.count > MOST_NAMED ? ", ...)" : ")"));
    }
}
