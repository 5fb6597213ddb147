package dev.somata.bench.speed;

import dev.somata.bench.data.MapSet;
import dev.somata.bench.harness.Parts;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.Comparison;
import dev.somata.bench.peer.MapJob;
import dev.somata.bench.peer.Peer;
import dev.somata.bench.peer.Performance;
import dev.somata.encoder.Encoder;
import dev.somata.kernel.KernelChoice;
import dev.somata.map.Rows;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Table;

/**
 * Ten batch epochs beside the NumPy baseline. The target is for the epochs alone, from float32 rows, as NumPy is timed;
 * Somata's time also holds its start. A second row times the whole fit.
 */
public final class MapBench {
    private static final boolean AVX2 = KernelChoice.vectorBits() == 256;

    private MapBench() {}

    public static void main(String[] arguments) {
        Comparison table =
                new Comparison("Ten batch epochs beside NumPy, " + (AVX2 ? "both on AVX2" : "on the best kernels"));
        new Parts().addEach(MapSet.ALL, set -> compare(set, table)).run(arguments);
    }

    private static void compare(MapSet set, Comparison table) {
        MapJob job = MapJob.of(set.rows(), set.side());
        Performance whole = job.fit(Timing.STEADY);
        Rows rows = narrowed(job);
        double epochs = Timing.STEADY.seconds(() -> job.training().train(rows, Workers.all(), Progress.SILENT));
        Performance numPy = job.performance(job.train(Peer.NUMPY_MAP, Timing.STEADY));
        table.add(set + " " + job, new Performance(epochs, whole.quality()), Peer.NUMPY_MAP, numPy, target(set));
        table.add("  with encoding and diagnosis", whole, Peer.NUMPY_MAP, numPy);
    }

    private static Rows narrowed(MapJob job) {
        Table table = Table.of(job.rows());
        Encoder encoder = job.trainer().epochs(0).fit(table).encoder();
        return Rows.of(
                table.rows(), table.columns().size(), index -> encoder.encode(table.block(index)), Workers.all());
    }

    private static double target(MapSet set) {
        return AVX2
                ? 1.5
                : switch (set) {
                    case ARM -> 5;
                    case BLOBS -> 2.5;
                    case FASHION -> 3;
                };
    }
}
