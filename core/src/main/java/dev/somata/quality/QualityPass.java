package dev.somata.quality;

import dev.somata.internal.compute.Pass;
import dev.somata.internal.compute.Source;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.map.Ranker;
import dev.somata.internal.map.RowBlock;
import dev.somata.internal.map.UnitLinks;
import dev.somata.internal.map.UnitSearch;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.map.Match;
import dev.somata.map.Ranking;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Ranks every row, and adds up all that the measures of quality need. */
final class QualityPass implements Pass<RowBlock, QualityPass.Sums> {
    private static final int MOST_TOUCHING = 8;

    private final Codebook codebook;
    private final Ranker search;
    private final long stride;
    /** For each unit, {@link #MOST_TOUCHING} slots with the units that touch it, and then -1. */
    private final int[] touching;

    /** A row that stands for others in the measures that are too costly for all. */
    record SampledRow(int winner, int runnerUp, double distance, double weight) implements Serializable {}

    static final class Sums implements Serializable {
        final long[] hits;
        final double[] wins;

        /** For each dimension: the weight present, the weighted sum, and the weighted sum of squares. */
        final double[] moments;

        /** Under an angular match, each unit's weighted sum of the cosines to its rows. */
        final double[] cosines;

        /** The weight of the rows by winner and runner-up: in that unit's slots if the two touch, as most do, and else by their key. */
        private final double[] nearLinks;

        private final Map<Long, Double> farLinks = new HashMap<>();
        final List<SampledRow> sampledRows = new ArrayList<>();
        double distance;
        double squaredError;
        double torn;
        double furthest;

        Sums(int units, int dimensions) {
            this.hits = new long[units];
            this.wins = new double[units];
            this.cosines = new double[units];
            this.nearLinks = new double[MOST_TOUCHING * units];
            this.moments = new double[3 * dimensions];
        }

        UnitLinks links(Lattice lattice, double meanWeight) {
            Map<Long, Double> all = new HashMap<>(farLinks);
            for (int unit = 0; unit < wins.length; unit++) {
                int[] touching = wins[unit] > 0 ? lattice.touching(unit) : new int[0];
                for (int slot = 0; slot < touching.length; slot++) {
                    double weight = nearLinks[MOST_TOUCHING * unit + slot];
                    if (weight > 0) {
                        all.merge(UnitLinks.key(unit, touching[slot]), weight, Double::sum);
                    }
                }
            }
            return UnitLinks.of(all, meanWeight);
        }

        /** Each dimension's weighted sum of squares about its mean. */
        double[] spreads() {
            double[] spreads = new double[moments.length / 3];
            Arrays.setAll(
                    spreads,
                    d -> moments[3 * d] > 0
                            ? moments[3 * d + 2] - moments[3 * d + 1] * moments[3 * d + 1] / moments[3 * d]
                            : 0);
            return spreads;
        }

        /** The squared error. Directions are compared with their unit's at its best length, as they are with their mean. */
        double unexplained(Match match) {
            return !match.isAngular()
                    ? squaredError
                    : IntStream.range(0, wins.length)
                            .mapToDouble(unit ->
                                    wins[unit] > 0 ? wins[unit] - cosines[unit] * cosines[unit] / wins[unit] : 0)
                            .sum();
        }
    }

    QualityPass(Codebook codebook, long rows, int sampledRows) {
        this(codebook, new UnitSearch(codebook).forRows(rows), rows, sampledRows);
    }

    QualityPass(Codebook codebook, Ranker search, long rows, int sampledRows) {
        this.codebook = codebook;
        this.search = search;
        this.stride = Math.max(1, (rows + sampledRows - 1) / sampledRows);
        this.touching = new int[MOST_TOUCHING * codebook.units()];
        Arrays.fill(touching, -1);
        for (int unit = 0; unit < codebook.units(); unit++) {
            int[] own = codebook.lattice().touching(unit);
            System.arraycopy(own, 0, touching, MOST_TOUCHING * unit, own.length);
        }
    }

    @Override
    public Sums start() {
        return new Sums(codebook.units(), codebook.dimensions());
    }

    @Override
    public void add(Sums sums, RowBlock block, int index) {
        Ranking ranking = search.rank(block, index);
        double[] weights = new double[block.rows()];
        double gapPower = AnomalyScale.gapPower(codebook.match());
        long nextSampled = Math.floorMod(-(long) index * Source.BLOCK_ROWS, stride);
        for (int row = 0; row < block.rows(); row++) {
            int winner = ranking.winner(row);
            if (winner == Ranking.NONE) {
                continue;
            }
            weights[row] = block.weight(row);
            if (weights[row] > 0) {
                sums.hits[winner]++;
                double distance = codebook.match().distance(ranking.sum(row));
                sums.wins[winner] += weights[row];
                sums.cosines[winner] += weights[row] * (1 - ranking.sum(row) / 2.0);
                link(sums, winner, ranking.runnerUp(row), weights[row]);
                sums.distance += weights[row] * distance;
                double whole = AnomalyScale.completed(distance, block.present(row), gapPower);
                sums.furthest = whole > sums.furthest ? whole : sums.furthest;

                sums.squaredError += weights[row] * squaredError(block, row, ranking);
                if (row >= nextSampled || sums.sampledRows.isEmpty()) {
                    sums.sampledRows.add(new SampledRow(winner, ranking.runnerUp(row), whole, weights[row]));
                    nextSampled = row + stride;
                }
            }
        }
        block.seen(codebook.match()).addMoments(weights, sums.moments);
    }

    private void link(Sums sums, int winner, int runnerUp, double weight) {
        int found = -1;
        for (int slot = MOST_TOUCHING * winner; slot < MOST_TOUCHING * (winner + 1); slot++) {
            found = touching[slot] == runnerUp ? slot : found;
        }
        if (found >= 0) {
            sums.nearLinks[found] += weight;
        } else {
            sums.farLinks.merge(UnitLinks.key(winner, runnerUp), weight, Double::sum);
            sums.torn += winner == runnerUp ? 0 : weight;
        }
    }

    private double squaredError(RowBlock block, int row, Ranking ranking) {
        if (codebook.match() != Match.MANHATTAN && !block.hasErrors()) {
            return ranking.sum(row);
        }
        double distance = Match.EUCLIDEAN.distance(block.row(row), codebook.prototype(ranking.winner(row)));
        return distance * distance;
    }

    @Override
    public void merge(Sums sums, Sums later) {
        Arrays.setAll(sums.hits, unit -> sums.hits[unit] + later.hits[unit]);
        add(sums.wins, later.wins);
        add(sums.moments, later.moments);
        add(sums.cosines, later.cosines);
        add(sums.nearLinks, later.nearLinks);
        sums.sampledRows.addAll(later.sampledRows);
        later.farLinks.forEach((key, weight) -> sums.farLinks.merge(key, weight, Double::sum));
        sums.distance += later.distance;
        sums.squaredError += later.squaredError;
        sums.torn += later.torn;
        sums.furthest = Math.max(sums.furthest, later.furthest);
    }

    private static void add(double[] sums, double[] later) {
        RowKernels.ACTIVE.addScaled(sums, 1, later, sums.length);
    }
}
