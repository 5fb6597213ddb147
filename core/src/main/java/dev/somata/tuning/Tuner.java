package dev.somata.tuning;

import dev.somata.map.Codebook;
import dev.somata.output.BuiltIn;
import dev.somata.output.Family;
import dev.somata.readout.Features;
import dev.somata.readout.Gram;
import dev.somata.readout.MapTerm;
import dev.somata.readout.ReadoutKind;
import dev.somata.run.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Searches what is open, from the small to the large: output function and metric, then readout, then size. */
final class Tuner {
    private static final String STAGE = "tune";
    private static final int COLUMN_UNITS = 400;

    /** A model has at least this many times the features of the one before it. */
    private static final double GROWTH = 2.2;

    /** Growth stops when it lowers the loss by less than this share. */
    private static final double WORTHWHILE = 0.015;

    private final Workshop workshop;
    private final Study study;
    private final ModelChoices choices;
    private final MetricSearch metrics;
    private final long allRows;
    private final Progress progress;
    private final int steps;
    private int done;

    /** @param allRows the rows of the final fit, whose cost bounds the size too */
    Tuner(Workshop workshop, ModelChoices choices, long allRows, Progress progress) {
        this.workshop = workshop;
        this.study = workshop.study();
        this.choices = choices;
        this.metrics = new MetricSearch(workshop, choices);
        this.allRows = allRows;
        this.progress = progress;
        this.steps = 2 * choices.effort().metricRounds + 5;
    }

    Trial tune() {
        progress.advanced(STAGE, 0, steps);
        List<Trial> small = metrics.run(this::stepDone);
        List<Integer> sizes = sizes(small.get(0).map().size());
        Trial best = null;
        for (Trial seed : small) {
            for (ReadoutKind kind : kinds(seed, sizes.get(0))) {
                Trial trial = workshop.widen(resized(seed, kind, sizes.get(0), 3), Math.sqrt(2));
                best = best == null ? trial : best.unlessBeatenBy(trial, study.caution());
            }
        }
        stepDone();
        best = grow(Objects.requireNonNull(best), sizes.subList(1, sizes.size()));
        best = best.with(best.score().times(metrics.optimism(best)));
        if (choices.sizeIsOpen() && choices.readout() != ReadoutKind.LOCAL_LINEAR) {
            best = small.stream()
                    .min(Comparator.comparingDouble(Trial::loss))
                    .orElseThrow()
                    .unlessBeatenBy(best, study.caution());
        }
        progress.advanced(STAGE, steps, steps);
        return best;
    }

    double optimism(Trial trial) {
        return metrics.optimism(trial);
    }

    private void stepDone() {
        progress.advanced(STAGE, Math.min(++done, steps - 1), steps);
    }

    /** Rising numbers of features for the map, ending with the most that the rows, the effort and the heap allow. */
    private List<Integer> sizes(int small) {
        // A table larger than the tuner's sample gets more work, but less than in proportion.
        double rows = Math.max(study.trainingRows(), Math.sqrt((double) allRows * study.trainingRows()));
        double most = Math.min(
                choices.effort().mostFeatures,
                Math.sqrt(choices.effort().gramWork
                        / rows
                        / Math.max(1, study.inputs().mapDimensions() / 200.0)));
        most = Math.min(most, study.trainingRows());
        while (!fitsHeap(most)) {
            most *= 0.9;
        }
        List<Integer> sizes = new ArrayList<>(List.of((int) Math.max(1, most)));
        while (choices.sizeIsOpen() && sizes.get(0) / GROWTH > 2 * small) {
            sizes.add(0, (int) (sizes.get(0) / GROWTH));
        }
        return sizes;
    }

    private boolean fitsHeap(double features) {
        return features < 100
                || 1.25 * Gram.bytes(features + COLUMN_UNITS, study.gramCount())
                        < 0.6 * (double) Runtime.getRuntime().maxMemory();
    }

    /** A plane around each prototype is tried where the surface is smooth and the map can still afford enough units. */
    private List<ReadoutKind> kinds(Trial seed, int features) {
        if (choices.readout() != null) {
            return List.of(choices.readout());
        }
        int perUnit = ReadoutKind.LOCAL_LINEAR.featuresPerUnit(study.inputs().mapDimensions());
        boolean smooth = seed.map().output() instanceof BuiltIn known && known.family() != Family.LAPLACE;
        boolean affordable =
                choices.sizeIsOpen() ? features >= 30 * perUnit : (double) workshop.units(0) * perUnit <= features;
        return !choices.plain() && smooth && affordable ? List.of(ReadoutKind.values()) : List.of(ReadoutKind.LINEAR);
    }

    private Trial resized(Trial from, ReadoutKind kind, int features, int openRidges) {
        MapTerm map = from.map();
        Codebook codebook = workshop.train(
                map.metric(),
                Math.max(1, features / kind.featuresPerUnit(map.metric().dimensions())));
        Features resized = workshop.features(workshop.term(map.metric(), codebook, map.output(), kind), (int)
                Math.min(COLUMN_UNITS, Math.max(MetricSearch.COLUMN_UNITS, features / 3.0)));
        return workshop.judge(resized, from.ridges(), openRidges);
    }

    private Trial grow(Trial start, List<Integer> sizes) {
        Trial best = start;
        for (int features : sizes) {
            Trial larger = resized(best, best.map().kind(), features, 1);
            stepDone();
            boolean pays = larger.loss() < best.loss() * (1 - WORTHWHILE);
            best = best.unlessBeatenBy(larger, study.caution());
            if (!pays || best != larger) {
                break;
            }
        }
        return best;
    }
}
