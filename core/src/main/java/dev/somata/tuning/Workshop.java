package dev.somata.tuning;

import dev.somata.dataset.Dataset;
import dev.somata.map.Codebook;
import dev.somata.map.MapTraining;
import dev.somata.map.TrainedMap;
import dev.somata.output.BuiltIn;
import dev.somata.output.OutputFunction;
import dev.somata.predictor.MapReport;
import dev.somata.readout.ColumnMaps;
import dev.somata.readout.Features;
import dev.somata.readout.MapTerm;
import dev.somata.readout.Metric;
import dev.somata.readout.ReadoutKind;
import dev.somata.run.Progress;
import java.util.IdentityHashMap;

/** Builds candidate models for a study, as far as the user's choices allow, and has them judged. */
final class Workshop {
    /** Units that do not smear over their neighbours cover the rows best; the radius before that only orders them. */
    private static final double FINAL_RADIUS = 0.25;

    private static final int EPOCHS = 12;

    /** A map is trained on at most this many rows for each unit, until the final one. */
    private static final int ROWS_PER_UNIT = 30;

    private static final int MOST_FEATURES_TO_SEARCH = 2600;
    private static final int LONGEST_COLUMN_MAP = 65;
    private static final int FEWEST_REPORT_ROWS = 4096;

    private final Study study;
    private final Dataset mapRows;
    private final ModelChoices choices;

    /** How each codebook came about. */
    private final IdentityHashMap<Codebook, TrainedMap> histories = new IdentityHashMap<>();

    /** @param mapRows the rows that shape the map, which need no targets */
    Workshop(Study study, Dataset mapRows, ModelChoices choices) {
        this.study = study;
        this.mapRows = mapRows;
        this.choices = choices;
    }

    Study study() {
        return study;
    }

    double radius(Metric metric) {
        return study.radius(metric, choices.match());
    }

    /** The user's settings for training a map, with a regressor's wherever they are open. */
    MapTraining training(int units) {
        return choices.training()
                .orElse(MapTraining.defaults()
                        .units(units)
                        .epochs(EPOCHS)
                        .radius(Math.max(FINAL_RADIUS, Math.sqrt(units) / 4), FINAL_RADIUS));
    }

    /** The user's own map if it has this many units, and otherwise one of about as many. */
    Codebook train(Metric metric, int units) {
        if (choices.frozen() != null) {
            return choices.frozen().codebook();
        }
        MapTraining training = training(units);
        return !choices.sizeIsOpen() && units == choices.givenUnits()
                ? train(metric, training, mapRows, Progress.SILENT)
                : train(
                        metric,
                        training.units(units),
                        mapRows.sample(ROWS_PER_UNIT * Math.max(units, 100), training.seed()),
                        Progress.SILENT);
    }

    private Codebook train(Metric metric, MapTraining training, Dataset rows, Progress progress) {
        TrainedMap map = training.run(
                rows.positions(study.inputs().encoder(), metric, study.workers()), study.workers(), progress);
        histories.put(map.codebook(), map);
        return map.codebook();
    }

    /** The same kind of map, trained on other rows; a map that was given stays as it is. */
    MapTerm retrained(MapTerm map, Dataset rows, Progress progress) {
        Codebook codebook = map.codebook();
        return choices.frozen() != null
                ? map
                : map.with(train(map.metric(), training(codebook.units()).lattice(codebook.lattice()), rows, progress));
    }

    MapReport report(MapTerm map) {
        Dataset rows = mapRows.sample(
                Math.max(FEWEST_REPORT_ROWS, 4 * map.codebook().units()),
                choices.training().seed());
        return MapReport.of(
                map.codebook(),
                histories.get(map.codebook()),
                rows.positions(study.inputs().encoder(), map.metric(), study.workers()),
                study.workers());
    }

    MapTerm term(Metric metric, Codebook codebook, OutputFunction output, ReadoutKind kind) {
        return new MapTerm(metric, codebook, output, kind, choices.penalty(output, kind));
    }

    /** The map alone if the model is plain; otherwise also column maps of about so many units in all, and a line. */
    Features features(MapTerm map, int columnUnits) {
        if (choices.plain()) {
            return Features.of(map);
        }
        int[] numbers = study.inputs().mappedNumbers();
        int most = Math.min(columnUnits / Math.max(1, numbers.length), Math.min(LONGEST_COLUMN_MAP, (int)
                Math.sqrt(study.trainingRows())));
        return Features.of(
                map,
                ColumnMaps.fit(study.columnRows(), numbers, most),
                study.inputs().curvedLine());
    }

    /** Ridges for features about which nothing is known yet. The linear term starts where it does best alone. */
    double[] unknownRidges() {
        return choices.plain()
                ? new double[] {Double.NaN}
                : new double[] {Double.NaN, Double.NaN, study.line().ridges()[0]};
    }

    /** Judges the features, searching the ridges of the first {@code open} terms from {@code ridges}. */
    Trial judge(Features features, double[] ridges, int open) {
        return RidgeSearch.best(study, features, ridges, open, choices.ridge());
    }

    /** Whether a readout of this size is cheap enough to factorize at several ridges. */
    static boolean searchesRidge(int features) {
        return features <= MOST_FEATURES_TO_SEARCH;
    }

    /** The trial at its best width, in steps of this ratio, unless the width is settled. */
    Trial widen(Trial start, double step) {
        if (!choices.widthIsOpen() || !(start.map().output() instanceof BuiltIn output)) {
            return start;
        }
        double radius = radius(start.map().metric()) * Math.sqrt(output.power());
        double[][] ridges = {start.ridges()};
        return Walk.from(start, step, study.caution(), factor -> {
            double width = output.width() * factor;
            if (width > 8 * radius || width < radius / 1000) {
                return null;
            }
            Trial trial = judge(
                    start.readout().features().with(start.map().with(output.withWidth(width))),
                    factor == 1 / step ? start.ridges() : ridges[0],
                    searchesRidge(start.map().size()) ? 1 : 0);
            ridges[0] = trial.ridges();
            return trial;
        });
    }
}
