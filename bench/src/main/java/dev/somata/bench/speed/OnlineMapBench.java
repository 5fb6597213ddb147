package dev.somata.bench.speed;

import dev.somata.bench.data.MapSet;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.Comparison;
import dev.somata.bench.peer.MapJob;
import dev.somata.bench.peer.Peer;
import dev.somata.bench.peer.Performance;
import dev.somata.map.Rule;

/** One epoch of the online rule on the arm, beside R's kohonen and Smile. Somata's time is for its whole fit. */
public final class OnlineMapBench {
    private OnlineMapBench() {}

    public static void main(String[] arguments) {
        MapJob job = MapJob.of(MapSet.ARM.rows(), MapSet.ARM.side()).by(Rule.ONLINE, 1);
        Performance ours = job.fit(Timing.STEADY);
        Comparison table = new Comparison("One online epoch");
        table.add("arm " + job, ours, Peer.KOHONEN, job.performance(job.train(Peer.KOHONEN, Timing.ONCE)), 20);
        table.add("arm " + job, ours, Peer.SMILE, job.performance(job.train(Peer.SMILE, Timing.ONCE)), 50);
    }
}
