package dev.somata.bench.speed;

import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.bench.data.Gaps;
import dev.somata.bench.data.MapSet;
import dev.somata.bench.harness.Heap;
import dev.somata.bench.harness.Parts;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.MapJob;
import dev.somata.lattice.Lattice;
import dev.somata.map.Match;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** The time of each kind of map beside the plain one, and the memory that training needs. */
public final class VariantsBench {
    /** Enough to time, and few enough for the slowest kind. */
    private static final int MOST_CELLS = 5_000_000;

    private static final Timing TIMING = new Timing(1.5, 8);

    private VariantsBench() {}

    public static void main(String[] arguments) {
        Sheet sheet = new Sheet("Ten batch epochs, in times the plain map's time")
                .column("rows", 28)
                .columns("plain s", "hex", "torus", "cosine", "dot", "weights", "5% missing", "manhattan");
        new Parts()
                .addEach(MapSet.ALL, set -> compare(set, sheet))
                .add("memory", VariantsBench::memory)
                .run(arguments);
    }

    private static void compare(MapSet set, Sheet sheet) {
        double[][] all = set.rows();
        double[][] rows = Arrays.copyOf(all, Math.min(all.length, MOST_CELLS / all[0].length));
        double[][] gappy = Gaps.in(rows);
        Table weighted = Table.of(rows)
                .beside(Table.ofNumbers(
                        "weight", new Random(1).doubles(rows.length).toArray()));
        int side = set.side();
        MapJob job = MapJob.of(rows, side);
        SomTrainer plain = job.trainer();
        double base = TIMING.seconds(() -> plain.fit(rows));
        ToDoubleFunction<Supplier<Som>> cost = fit -> TIMING.seconds(fit) / base;
        sheet.row(
                set + " " + job,
                base,
                cost.applyAsDouble(() -> plain.lattice(Lattice.hex(side, side)).fit(rows)),
                cost.applyAsDouble(() -> plain.lattice(Lattice.rect(side, side).wrapped(Lattice.Wrap.TORUS))
                        .fit(rows)),
                cost.applyAsDouble(() -> plain.match(Match.COSINE).fit(rows)),
                cost.applyAsDouble(() -> plain.match(Match.DOT).fit(rows)),
                cost.applyAsDouble(
                        () -> plain.weight("weight").columnWeight("x1", 2).fit(weighted)),
                cost.applyAsDouble(() -> plain.fit(gappy)),
                cost.applyAsDouble(() -> plain.match(Match.MANHATTAN).fit(rows)));
    }

    private static void memory() {
        double[][] rows = MapSet.BLOBS.rows();
        MapJob job = MapJob.of(rows, MapSet.BLOBS.side());
        double before = Heap.liveMegabytes();
        double[] peak = {0};
        job.trainer()
                .progress((stage, done, total) -> peak[0] = Math.max(peak[0], Heap.liveMegabytes() - before))
                .fit(rows);
        new Sheet("The heap that training holds, beyond the caller's own rows")
                .column("rows", 28)
                .columns("live MB", "the rows as float32, MB")
                .row("blobs " + job, peak[0], Float.BYTES * 1e-6 * rows.length * rows[0].length);
    }
}
