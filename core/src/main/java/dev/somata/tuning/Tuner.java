package dev.somata.tuning;

import dev.somata.map.Codebook;
import dev.somata.output.BuiltIn;
import dev.somata.output.Family;
import dev.somata.readout.Gram;
import dev.somata.readout.MapTerm;
import dev.somata.readout.ReadoutKind;
import dev.somata.run.Progress;
import java.util.List;
import java.util.Objects;

/** Searches what is open, from the small to the large: output function and metric, then readout, then size. */
final class Tuner {
    private static final String STAGE = "tune";
    private static final int STEPS = 8;
    private static final int COLUMN_UNITS = 400;

    /** Growth stops when it lowers the loss by less than this share. */
    private static final double WORTHWHILE = 0.03;

    /** Planes around the prototypes only pay where the surface is smooth and the noise is low. */
    private static final double LOW_LOSS = 0.03;

    /** With more features than this, a factorization costs too much to try several ridges. */
    private static final int MOST_FEATURES_TO_SEARCH = 3500;

    private final Workshop workshop;
    private final Study study;
    private final ModelChoices choices;
    private final long allRows;
    private final Progress progress;
    private int done;

    /** @param allRows the rows of the final fit, whose cost bounds the size too */
    Tuner(Workshop workshop, ModelChoices choices, long allRows, Progress progress) {
        this.workshop = workshop;
        this.study = workshop.study();
        this.choices = choices;
        this.allRows = allRows;
        this.progress = progress;
    }

    Trial tune() {
        progress.advanced(STAGE, 0, STEPS);
        MetricSearch metrics = new MetricSearch(workshop, choices);
        List<Trial> small = metrics.run(this::stepDone);
        int most = mostFeatures();
        int medium = Math.min(most, (int) (3 * choices.effort().metricUnits));
        ReadoutKind kind = Objects.requireNonNullElse(choices.readout(), ReadoutKind.LINEAR);
        stepDone();
        Trial seed = best(small);
        Trial best = best(
                small.stream().map(trial -> resized(trial, kind, medium, 2)).toList());
        stepDone();
        boolean seedWillDo = choices.sizeIsOpen() && kind == ReadoutKind.LINEAR;
        if (seedWillDo && !study.isCrossValidated() && !pays(best, seed)) {
            best = seed.unlessBeatenBy(best, study.caution());
        } else {
            best = orLocalLinear(metrics.refine(best), medium, most);
            stepDone();
            best = choices.sizeIsOpen() ? grow(best, most) : best;
            best = seedWillDo ? seed.unlessBeatenBy(best, 0) : best;
        }
        progress.advanced(STAGE, STEPS, STEPS);
        return best;
    }

    private void stepDone() {
        progress.advanced(STAGE, Math.min(++done, STEPS - 1), STEPS);
    }

    /** The trial of least loss; of those within noise, the first. */
    private Trial best(List<Trial> trials) {
        return trials.stream()
                .reduce((first, next) -> first.unlessBeatenBy(next, 1))
                .orElseThrow();
    }

    private boolean pays(Trial larger, Trial smaller) {
        return larger.loss() < smaller.loss() * (1 - WORTHWHILE)
                && larger.score().beats(smaller.score(), study.caution());
    }

    /** The most features for the map that the rows, the effort and the heap allow. */
    private int mostFeatures() {
        // A table larger than the tuner's sample gets more work, but less than in proportion.
        double rows = Math.max(study.trainingRows(), Math.sqrt((double) allRows * study.trainingRows()));
        double dearness = Math.max(1, study.inputs().mapDimensions() / 200.0);
        double most = Math.min(
                choices.effort().mostFeatures,
                Math.min(study.trainingRows(), Math.sqrt(choices.effort().gramWork / rows / dearness)));
        while (most > 100
                && 1.25 * Gram.bytes(most + COLUMN_UNITS, study.gramCount())
                        > 0.6 * (double) Runtime.getRuntime().maxMemory()) {
            most *= 0.9;
        }
        return (int) Math.max(1, most);
    }

    private Trial orLocalLinear(Trial linear, int features, int most) {
        int perUnit = ReadoutKind.LOCAL_LINEAR.featuresPerUnit(study.inputs().mapDimensions());
        boolean smooth = linear.loss() < LOW_LOSS
                && linear.map().output() instanceof BuiltIn known
                && known.family() != Family.LAPLACE;
        boolean affordable =
                choices.sizeIsOpen() ? features >= 30 * perUnit : (double) choices.givenUnits() * perUnit <= most;
        if (choices.readout() != null || choices.plain() || !smooth || !affordable) {
            return linear;
        }
        Trial local = resized(linear, ReadoutKind.LOCAL_LINEAR, features, 1);
        return pays(local, linear) ? workshop.widen(local, Math.sqrt(2)) : linear;
    }

    private Trial resized(Trial from, ReadoutKind kind, int features, int openRidges) {
        return resized(from, kind, features, from.ridges(), openRidges);
    }

    private Trial resized(Trial from, ReadoutKind kind, int features, double[] ridges, int openRidges) {
        MapTerm map = from.map();
        Codebook codebook = workshop.train(
                map.metric(),
                Math.max(1, features / kind.featuresPerUnit(map.metric().dimensions())));
        int columnUnits = Math.min(COLUMN_UNITS, Math.max(MetricSearch.COLUMN_UNITS, (int) (features / 8)));
        return workshop.judge(
                workshop.features(workshop.term(map.metric(), codebook, map.output(), kind), columnUnits),
                ridges,
                openRidges);
    }

    /** Grows in even ratios, of 2.5 at most, up to the most features. */
    private Trial grow(Trial start, int most) {
        double room = (double) most / start.map().size();
        int steps = room < 1.2 ? 0 : (int) Math.ceil(StrictMath.log(room) / StrictMath.log(2.5));
        Trial best = start;
        double[] ridges = start.ridges();
        for (int step = 1; step <= steps; step++) {
            int features = (int) (start.map().size() * StrictMath.pow(room, (double) step / steps));
            Trial larger =
                    resized(best, best.map().kind(), features, ridges, features > MOST_FEATURES_TO_SEARCH ? 0 : 1);
            stepDone();
            if (!pays(larger, best)) {
                return best.unlessBeatenBy(larger, study.caution());
            }
            // The best ridge drifts with the size, so the next guess goes on as the last step went.
            ridges = larger.ridges().clone();
            ridges[0] *= best.ridges()[0] > 0 ? Math.max(0.1, Math.min(1, larger.ridges()[0] / best.ridges()[0])) : 1;
            best = larger;
        }
        return best;
    }
}
