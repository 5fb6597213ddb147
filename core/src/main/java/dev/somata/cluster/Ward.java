package dev.somata.cluster;

import dev.somata.check.Require;
import dev.somata.map.Codebook;
import dev.somata.map.Match;
import dev.somata.map.RowSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Ward's clustering of a map's units, in which only clusters that touch on the lattice may merge. A unit counts as much
 * as the rows that it wins. Immutable.
 */
public final class Ward {
    /** A unit that wins nothing has this share of the mean weight: it joins its nearest neighbour and moves nothing. */
    private static final double IDLE_WEIGHT = 1e-9;

    private static final int MOST_CHOSEN = 50;

    private final int units;
    private final int winningUnits;
    private final List<Merge> merges = new ArrayList<>();

    /** Clusters are numbered as they arise: first the units, then one for each merge. */
    private record Merge(int a, int b, double cost) {}

    private record Cluster(double[] centre, double weight, Set<Integer> touching) {
        /** The rise in the weighted sum of squares if the two were one. */
        double cost(Cluster other) {
            double distance = Match.EUCLIDEAN.distance(centre, other.centre);
            return weight * other.weight / (weight + other.weight) * distance * distance;
        }

        Cluster plus(Cluster other) {
            double[] joint = new double[centre.length];
            Arrays.setAll(joint, d -> (weight * centre[d] + other.weight * other.centre[d]) / (weight + other.weight));
            Set<Integer> both = new HashSet<>(touching);
            both.addAll(other.touching);
            return new Cluster(joint, weight + other.weight, both);
        }
    }

    /** @param wins the weight of each unit */
    public Ward(Codebook codebook, double[] wins) {
        this.units = codebook.units();
        this.winningUnits =
                (int) Arrays.stream(wins).filter(weight -> weight > 0).count();
        double idle = IDLE_WEIGHT * Arrays.stream(wins).average().orElseThrow();
        double[][] prototypes = RowSample.of(codebook).rows();
        Map<Integer, Cluster> open = new HashMap<>();
        PriorityQueue<Merge> offers = new PriorityQueue<>(Comparator.comparingDouble(Merge::cost)
                .thenComparingInt(Merge::a)
                .thenComparingInt(Merge::b));
        for (int unit = 0; unit < units; unit++) {
            Set<Integer> touching = Arrays.stream(codebook.lattice().touching(unit))
                    .boxed()
                    .collect(Collectors.toCollection(HashSet::new));
            enter(unit, new Cluster(prototypes[unit], Math.max(wins[unit], idle), touching), open, offers);
        }
        while (open.size() > 1) {
            Merge merge = offers.remove();
            Cluster a = open.get(merge.a), b = open.get(merge.b);
            if (a != null && b != null) {
                open.remove(merge.a);
                open.remove(merge.b);
                Cluster joint = a.plus(b);
                joint.touching.retainAll(open.keySet());
                enter(units + merges.size(), joint, open, offers);
                merges.add(merge);
            }
        }
    }

    private static void enter(int number, Cluster cluster, Map<Integer, Cluster> open, PriorityQueue<Merge> offers) {
        for (int other : cluster.touching) {
            Cluster neighbour = open.get(other);
            if (neighbour != null) {
                neighbour.touching.add(number);
                offers.add(new Merge(other, number, cluster.cost(neighbour)));
            }
        }
        open.put(number, cluster);
    }

    /** Each unit's cluster, when there are {@code count}. They are numbered from 0 in the order of their first units. */
    public int[] clusters(int count) {
        Require.that(
                count >= 1 && count <= units,
                "a map of " + units + " units can have 1 to " + units + " clusters, not " + count);
        int[] root = IntStream.range(0, 2 * units).toArray();
        for (int m = units - count - 1; m >= 0; m--) {
            root[merges.get(m).a] = root[merges.get(m).b] = root[units + m];
        }
        Map<Integer, Integer> numbers = new HashMap<>();
        return Arrays.stream(root, 0, units)
                .map(top -> numbers.computeIfAbsent(top, key -> numbers.size()))
                .toArray();
    }

    /** The count, from 2 up, at which one more merge would cost the most beside every merge before it. */
    public int naturalCount() {
        int most = Math.min(MOST_CHOSEN, Math.min(winningUnits, Math.max(2, winningUnits / 2)));
        int best = Math.min(2, winningUnits);
        double bestJump = 0, dearest = 0;
        for (int m = 0; m < merges.size(); m++) {
            double cost = merges.get(m).cost;
            if (units - m <= most && dearest > 0 && cost / dearest >= bestJump) {
                bestJump = cost / dearest;
                best = units - m;
            }
            dearest = Math.max(dearest, cost);
        }
        return best;
    }
}
