package dev.somata.bench.speed;

import dev.somata.bench.data.MapSet;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.Comparison;
import dev.somata.bench.peer.MapJob;
import dev.somata.bench.peer.Peer;
import dev.somata.bench.peer.Performance;
import dev.somata.map.Rule;
import java.util.List;

/** One epoch of the online rule on the arm, beside R's kohonen and Smile. A second row times Somata's whole fit. */
public final class OnlineMapBench {
    private OnlineMapBench() {}

    public static void main(String[] arguments) {
        MapJob job = MapJob.of(MapSet.ARM.rows(), MapSet.ARM.side()).by(Rule.ONLINE, 1);
        Performance whole = job.fit(Timing.STEADY);
        Performance epoch = new Performance(job.epochSeconds(Timing.STEADY), whole.quality());
        Comparison table = new Comparison("One online epoch");
        for (Peer peer : List.of(Peer.KOHONEN, Peer.SMILE)) {
            Performance theirs = job.performance(job.train(peer, Timing.ONCE));
            table.add("arm " + job, epoch, peer, theirs, peer == Peer.KOHONEN ? 20 : 50);
            table.add("  with encoding and diagnosis", whole, peer, theirs);
        }
    }
}
