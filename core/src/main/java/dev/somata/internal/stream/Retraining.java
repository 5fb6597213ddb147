package dev.somata.internal.stream;

import dev.somata.dataset.Validation;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.model.Examples;
import dev.somata.internal.model.Features;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.LinearTerm;
import dev.somata.internal.model.MapTerm;
import dev.somata.internal.model.Metric;
import dev.somata.internal.model.Mixture;
import dev.somata.internal.model.Predictor;
import dev.somata.internal.model.UnitStatistics;
import dev.somata.internal.select.ModelSearch;
import dev.somata.internal.select.Score;
import dev.somata.internal.table.Sample;
import dev.somata.online.LearningOptions;
import dev.somata.predictor.Confusion;
import dev.somata.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Makes an {@link AdaptiveModel} from remembered rows. It shares nothing that changes, so it can run on any thread.
 *
 * @param rows oldest first
 * @param change the number of the last row before the system changed
 * @param event the same for a change or a move to a new region; later rows' errors are the present ones
 */
record Retraining(
        List<Observation> rows,
        StreamColumns columns,
        long change,
        long event,
        FitSettings settings,
        LearningOptions options) {
    static final long NEVER = Long.MIN_VALUE;

    private static final int FAST_UNITS = 300;

    /** The width of the Gaussians that a correction starts with, in root mean square distances from the rows' mean. */
    private static final double WIDTH = 0.9;

    /** The fast correction expects a change as large as the targets' spread, but at most this many times the errors' variance. */
    private static final double GREATEST_PRIOR = 1000;

    /** Up to this many first rows are screened against each other, since no model could judge them as they came. */
    private static final int SCREENED_ROWS = 200;

    private static final int FEWEST_OUTDATED = 1000;

    /** A change may yet prove to reach the rows from before it, so the fast correction trusts them only this far. */
    private static final double OUTDATED = 0.003;

    /** The rows that rehearse a mixture's earlier model count this much, or a correction of the later one would spill onto them. */
    private static final double EARLIER_WEIGHT = 100;

    /** With a base that is fitted to the rows. */
    AdaptiveModel refitted() {
        return refitted(UnaryOperator.identity());
    }

    private AdaptiveModel refitted(UnaryOperator<BoundModel> completion) {
        List<Observation> usable = rows.size() <= SCREENED_ROWS ? screened() : rows;
        return new Retraining(usable, columns, change, event, settings, options)
                .corrected(
                        completion.apply(BoundModel.of(settings.fit(usable, columns, options), columns)),
                        Ranges.of(columns.all().size(), usable));
    }

    /** The same, if that beats the present model on the rows as a whole. After a short way into a new region, it does not. */
    AdaptiveModel refittedIfBetter(Snapshot present, BoundModel base, Ranges fitted) {
        if (!rows.stream().allMatch(row -> base.knowsLevels(row.cells()))) {
            return refitted();
        }
        long rehearsed = rows.stream().filter(row -> row.number() <= 0).count();
        double standsFor = Math.max(
                1,
                (double) base.fit().summary().rows()
                        / (double) Math.max(
                                rehearsed, ReplayMemory.capacity(columns.all().size())));
        List<Observation> weighted = rows.stream()
                .map(row -> row.number() > 0 ? row : new Observation(row.cells(), standsFor, row.number()))
                .toList();
        Function<BoundModel, Score> score =
                model -> present.score(weighted, present.of(model).predictions());
        // After a move, one model would spread its units over both regions.
        AdaptiveModel refitted = refitted(later -> Mixture.of(base.predictor(), later.predictor())
                .filter(mixture -> event > change)
                .map(later::with)
                .filter(mixture ->
                        ModelSearch.prefersFlexible(score.apply(mixture), score.apply(later), Validation.BLOCKS))
                .orElse(later));
        // Only a model that was fitted on rows which the learner lacks can know more than a refit.
        if (rehearsed == 0) {
            return refitted;
        }
        // Corrections may serve a novel region, but only a refit stops it being novel. So they get no credit there.
        LiveModel bare = LiveModel.of(present.of(base), null);
        Function<Observation, double[]> corrected = present.predictions();
        Score kept = present.score(weighted, row -> {
            double[] outputs = bare.predict(row.cells());
            return bare.novelty() > 1 ? base.predicted(outputs) : corrected.apply(row);
        });
        return ModelSearch.prefersFlexible(
                        present.score(weighted, refitted.snapshot().predictions()), kept, Validation.RANDOM)
                ? refitted
                : corrected(base, fitted);
    }

    private List<Observation> screened() {
        List<Column> all = columns.all();
        List<Observation> kept = new ArrayList<>();
        for (int r = 0; r < rows.size(); r++) {
            List<Observation> others = new ArrayList<>(rows);
            double[] cells = others.remove(r).cells();
            Ranges ranges = Ranges.of(all.size(), others);
            if (IntStream.range(0, all.size())
                    .noneMatch(
                            c -> !all.get(c).isText() && ranges.isBeyond(c, cells[c], FarInputs.WIDTHS, rows.size()))) {
                kept.add(rows.get(r));
            }
        }
        return kept.isEmpty() ? rows : kept;
    }

    /** With this base, unless the targets are now easier to learn than what it leaves of them. */
    AdaptiveModel correctedIfUseful(BoundModel base, Ranges fitted) {
        Predictor.Cursor cursor = base.predictor().cursor();
        double[] inputs = new double[base.inputs()],
                outputs = new double[base.predictor().outputs()];
        double[][] left = new double[rows.size()][], whole = new double[rows.size()][];
        for (int r = 0; r < left.length; r++) {
            cursor.predict(base.bind(rows.get(r).cells(), inputs), outputs);
            left[r] = base.residuals(rows.get(r).cells(), outputs);
            whole[r] = base.residuals(rows.get(r).cells(), new double[outputs.length]);
        }
        boolean useless = ModelSearch.prefersFlexible(spread(whole), spread(left), Validation.BLOCKS);
        return useless && !options.frozenMap() ? refitted() : corrected(base, fitted);
    }

    /** The squared misses of the mean. */
    private static Score spread(double[][] residuals) {
        double[] parts = new double[residuals.length];
        for (int k = 0; k < residuals[0].length; k++) {
            int output = k;
            double mean = Arrays.stream(residuals)
                    .mapToDouble(row -> row[output])
                    .average()
                    .orElseThrow();
            Arrays.setAll(parts, r -> parts[r] + (residuals[r][output] - mean) * (residuals[r][output] - mean));
        }
        return Score.of(parts);
    }

    /** With this base, which was fitted on rows of these ranges. */
    AdaptiveModel corrected(BoundModel given, Ranges fitted) {
        Ranges ranges =
                Ranges.of(columns.all().size(), rows).with(fitted.lows()).with(fitted.highs());
        BoundModel base =
                AdaptiveModel.withLimitsAround(AdaptiveModel.withLimitsAround(given, ranges.lows()), ranges.highs());
        double unitWeight =
                rows.stream().mapToDouble(Observation::weight).average().orElseThrow();
        Examples residuals = residuals(base, unitWeight);
        double[][] support = support(base, residuals.rows());
        double[] scales = scales(base.predictor().map().metric(), support);
        LinearTerm linear = Correction.linear(base.predictor());
        // Rows that rehearse the base have no residual to learn.
        Correction slow = rows.get(rows.size() - 1).number() > 0
                ? CorrectionSearch.of(residuals.pick(toCorrect()), scales, linear, options)
                : Correction.none(base.predictor().outputs());

        MapTerm map = Correction.map(support, scales, Math.min(FAST_UNITS, support.length / 2), options);
        int capacity = ReplayMemory.capacity(columns.all().size());
        int remembered = options.forgets() ? options.forget() : 2 * capacity;

        double[] trusted = residuals.weights().clone();
        Arrays.setAll(trusted, r -> trusted[r] * (rows.get(r).number() > change ? 1 : OUTDATED));
        RecursiveLeastSquares fast = RecursiveLeastSquares.after(
                new Examples(residuals.rows(), residuals.targets(), trusted).sample(remembered, options.seed()),
                Features.of(map, linear),
                fastRidge(base),
                unitWeight,
                remembered,
                options.workers());
        ReplayMemory memory = new ReplayMemory(map.codebook().units(), capacity);
        MapTerm.Response response = map.filler();
        for (int r = 0; r < rows.size(); r++) {
            response.locate(residuals.rows(), r);
            memory.add(rows.get(r), response.winner());
        }
        return new AdaptiveModel(
                base, slow, fast, memory, errors(new Snapshot(base, slow, new double[0][], ranges)), fitted, ranges);
    }

    /** The places of all rows since the change, and of enough earlier ones to hold the region that they lie on. */
    private int[] toCorrect() {
        int outdated = (int) rows.stream().filter(row -> row.number() <= change).count();
        long[] earlier = Sample.rowNumbers(outdated, Math.max(FEWEST_OUTDATED, rows.size() - outdated), options.seed());
        return IntStream.concat(
                        Arrays.stream(earlier).mapToInt(Math::toIntExact), IntStream.range(outdated, rows.size()))
                .toArray();
    }

    private Examples residuals(BoundModel base, double unitWeight) {
        Examples examples = new Examples(new double[rows.size()][], new double[rows.size()][], new double[rows.size()]);
        double rehearsed = base.predictor().readout().features().terms().get(0) instanceof Mixture && event > change
                ? EARLIER_WEIGHT
                : 1;
        options.workers().forShares(rows.size(), (from, to) -> {
            Predictor.Cursor cursor = base.predictor().cursor();
            double[] inputs = new double[base.inputs()],
                    outputs = new double[base.predictor().outputs()];
            for (int r = from; r < to; r++) {
                cursor.predict(base.bind(rows.get(r).cells(), inputs), outputs);
                examples.rows()[r] = cursor.row().clone();
                examples.targets()[r] = base.residuals(rows.get(r).cells(), outputs);
                examples.weights()[r] =
                        (rows.get(r).number() > 0 ? 1 : rehearsed) * rows.get(r).weight() / unitWeight;
            }
        });
        return examples;
    }

    /** Encoded rows from wherever the stream may go: the remembered ones, and the centres of the base's units. */
    private static double[][] support(BoundModel base, double[][] remembered) {
        List<double[]> all = new ArrayList<>(Arrays.asList(remembered));
        UnitStatistics units = base.fit().unitStatistics();
        for (int unit = 0; unit < units.hits().length; unit++) {
            if (units.hits()[unit] > 0) {
                all.add(new double[remembered[0].length]);
                base.predictor().encoder().encode(units.centres()[unit], all.get(all.size() - 1));
            }
        }
        return all.toArray(double[][]::new);
    }

    /** How much each dimension counts in the base's metric, at the size that gives Gaussians of width 1 their {@link #WIDTH}. */
    private static double[] scales(Metric metric, double[][] rows) {
        double[] scales = new double[metric.dimensions()];
        double variance = 0;
        for (int d = 0; d < scales.length; d++) {
            int dimension = d;
            scales[d] = Math.sqrt(IntStream.range(0, scales.length)
                    .mapToDouble(axis -> metric.get(axis, dimension) * metric.get(axis, dimension))
                    .sum());
            variance += scales[d]
                    * scales[d]
                    * Moments.of(Arrays.stream(rows)
                                    .mapToDouble(row -> row[dimension])
                                    .toArray())
                            .variance();
        }
        double radius = variance > 0 ? WIDTH * Math.sqrt(variance) : 1;
        return Arrays.stream(scales).map(scale -> scale / radius).toArray();
    }

    /** The share of the targets' variance that the base's fit left unexplained. */
    private static double fastRidge(BoundModel base) {
        double error = base.fit().summary().heldOut().nrmse();
        return base.classifies() || !(error < 1) ? 1 : Math.max(1 / GREATEST_PRIOR, error * error);
    }

    /** The latest errors, which earlier models made, as scores of this one. */
    private ErrorMonitor errors(Snapshot snapshot) {
        Fit fit = snapshot.frozen().fit();
        Confusion confusion = fit.summary().confusion();
        // A calibrated classifier gives the wrong classes up to twice as much probability as it has misses.
        ErrorMonitor errors = confusion == null
                ? new ErrorMonitor(fit.intervals().scores())
                : ErrorMonitor.expecting(2 * (1 - confusion.accuracy()));
        if (event != NEVER) {
            errors.restart();
        }
        LiveModel live = LiveModel.of(snapshot, null);
        for (Observation row : rows.subList(Math.max(0, rows.size() - 2 * ErrorMonitor.MOST_ROWS), rows.size())) {
            if (row.number() > event && row.predicted().length > 0) {
                live.predict(row.cells());
                errors.add(AdaptiveModel.scores(live, row.cells(), row.predicted()));
            }
        }
        return errors;
    }
}
