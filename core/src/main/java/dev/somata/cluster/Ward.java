package dev.somata.cluster;

import dev.somata.internal.check.Require;
import dev.somata.internal.map.RowSample;
import dev.somata.map.Codebook;
import dev.somata.map.Match;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Ward's clustering of a map's units, in which only regions that touch on the lattice may merge, and a unit counts as much
 * as the rows that it wins.
 *
 * <p>Ward's cost alone would cut a large cluster in two before it kept a small one apart. So in the last merges it is
 * multiplied by the squared depth of the valley between the two regions, and cuts fall where the rows are thin.
 */
public final class Ward {
    /** A unit that wins nothing has this share of the mean weight: it joins its nearest neighbour and moves nothing. */
    private static final double IDLE_WEIGHT = 1e-9;

    /** Keeps the valley along a border of such units finite, as a share of the mean weight. */
    private static final double THINNEST_BORDER = 0.01;

    /** Valleys count once there are this many regions for each cluster; smaller regions have too noisy a density. */
    private static final int REGIONS_PER_CLUSTER = 3;

    private static final int MOST_CHOSEN = 50;

    /** Regions are numbered as they arise: first the units, then one for each merge. */
    private record Merge(int a, int b, double cost) {}

    private final int units;
    private final Map<Integer, Region> open = new HashMap<>();
    private final List<Merge> merges = new ArrayList<>();

    private Ward(Codebook codebook, double[] wins) {
        this.units = codebook.units();
        double mean = Arrays.stream(wins).average().orElseThrow();
        double[][] prototypes = RowSample.of(codebook).rows();
        for (int unit = 0; unit < units; unit++) {
            Region region = new Region(prototypes[unit], Math.max(wins[unit], IDLE_WEIGHT * mean), Region.Edges.NONE);
            for (int other : codebook.lattice().touching(unit)) {
                double length = Match.EUCLIDEAN.distance(prototypes[unit], prototypes[other]);
                region.borders.put(
                        other,
                        new Region.Edges(1, length, Math.sqrt(wins[unit] * wins[other]) + THINNEST_BORDER * mean));
            }
            open.put(unit, region);
        }
    }

    /**
     * Each unit's cluster, when there are {@code count}. They are numbered from 0 in the order of their first units.
     *
     * @param wins the weight of each unit
     */
    public static int[] clusters(Codebook codebook, double[] wins, int count) {
        int units = codebook.units();
        Require.that(
                count >= 1 && count <= units,
                "a map of " + units + " units can have 1 to " + units + " clusters, not " + count);
        Ward ward = new Ward(codebook, wins);
        ward.mergeDownTo(REGIONS_PER_CLUSTER * count, false);
        ward.mergeDownTo(count, true);
        return ward.numbered();
    }

    /** The count, from 2 up, at which one more merge would cost the most beside every merge before it. */
    public static int naturalCount(Codebook codebook, double[] wins) {
        Ward ward = new Ward(codebook, wins);
        ward.mergeDownTo(1, false);
        int winning = (int) Arrays.stream(wins).filter(weight -> weight > 0).count();
        int best = Math.min(2, winning), most = Math.max(best, Math.min(MOST_CHOSEN, winning / 2));
        double bestJump = 0, greatestCost = 0;
        for (int m = 0; m < ward.merges.size(); m++) {
            double cost = ward.merges.get(m).cost;
            if (ward.units - m <= most && greatestCost > 0 && cost / greatestCost >= bestJump) {
                bestJump = cost / greatestCost;
                best = ward.units - m;
            }
            greatestCost = Math.max(greatestCost, cost);
        }
        return best;
    }

    private void mergeDownTo(int count, boolean byValleys) {
        PriorityQueue<Merge> offers = new PriorityQueue<>(Comparator.comparingDouble(Merge::cost)
                .thenComparingInt(Merge::a)
                .thenComparingInt(Merge::b));
        open.keySet().forEach(number -> offer(number, byValleys, offers));
        while (open.size() > count) {
            Merge merge = offers.remove();
            if (open.containsKey(merge.a) && open.containsKey(merge.b)) {
                offer(join(merge), byValleys, offers);
            }
        }
    }

    /** Offers to merge a region with each older one that it touches. */
    private void offer(int number, boolean byValleys, PriorityQueue<Merge> offers) {
        Region region = region(number);
        region.borders.forEach((other, border) -> {
            if (other < number) {
                double depth = byValleys ? region.valley(region(other), border) : 1;
                offers.add(new Merge(other, number, region.wardCost(region(other)) * depth * depth));
            }
        });
    }

    /** Returns the new region's number. */
    private int join(Merge merge) {
        int number = units + merges.size();
        Region a = region(merge.a), joint = a.plus(region(merge.b), Objects.requireNonNull(a.borders.get(merge.b)));
        List<Integer> gone = List.of(merge.a, merge.b);
        gone.forEach(open::remove);
        gone.forEach(joint.borders::remove);
        joint.borders.forEach((other, border) -> {
            gone.forEach(region(other).borders::remove);
            region(other).borders.put(number, border);
        });
        open.put(number, joint);
        merges.add(merge);
        return number;
    }

    private Region region(int number) {
        return Objects.requireNonNull(open.get(number));
    }

    private int[] numbered() {
        int[] root = IntStream.range(0, units + merges.size()).toArray();
        for (int m = merges.size() - 1; m >= 0; m--) {
            root[merges.get(m).a] = root[merges.get(m).b] = root[units + m];
        }
        Map<Integer, Integer> numbers = new HashMap<>();
        return Arrays.stream(root, 0, units)
                .map(top -> numbers.computeIfAbsent(top, key -> numbers.size()))
                .toArray();
    }
}
