package dev.somata.internal.sequence;

import dev.somata.check.DataException;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.model.Predictor;
import dev.somata.internal.model.Probabilities;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Workers;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The work behind a {@link dev.somata.sequence.Stepper}, which also follows the rows of a series. Not thread-safe. */
public final class ForecastCursor {
    private static final int MOST_STEPS = 1_000_000;

    private static final double RUNAWAY = 1e30;

    private final ForecastModel forecast;
    private final Channels channels;
    private final Schema knownSchema;
    private final List<ClockUnit.Cycle> cycles;
    private final boolean needsDate;
    private final Stage.Cursor cursor;
    private final Predictor.Cursor readout;
    private final RowBinding inputs;
    private final RowBinding classes;
    private final double[] frame;
    private final double[] row;
    private final double[] scores;

    /** The forecasts for the next steps, the next one first. */
    private final Deque<double[]> pending = new ArrayDeque<>();

    /** The clock at the next step. */
    private double ticks = Double.NaN;

    /** Goes ahead in a rollout. Making one costs more than many steps. */
    private @Nullable ForecastCursor spare;

    /** Of the last path that was forecast at once. */
    private @Nullable Origin origin;

    public ForecastCursor(ForecastModel forecast) {
        Predictor predictor = forecast.fit().predictor();
        this.forecast = forecast;
        this.channels = forecast.stage().channels();
        this.knownSchema = new Schema(channels.knownColumns());
        this.cycles = channels.timeline().cycles();
        this.needsDate = forecast.stage().reads(channels.firstOfCalendar());
        this.cursor = forecast.stage().cursor();
        this.readout = predictor.cursor();
        this.inputs =
                new RowBinding(forecast.stage().columns(), predictor.encoder().schema());
        this.classes = new RowBinding(
                forecast.fit().targets().columns(), forecast.design().outputs());
        this.frame = new double[channels.columns().size()];
        this.row = new double[forecast.stage().columns().size()];
        this.scores = new double[predictor.outputs()];
        reset();
    }

    public void reset() {
        skip(Long.MAX_VALUE);
        ticks = Double.NaN;
    }

    public void at(LocalDateTime time) {
        ticks = channels.timeline().ticks(time);
    }

    public void skip(long steps) {
        Require.that(steps >= 0, "cannot skip " + steps + " steps");
        cursor.skip(steps);
        ticks += (double) steps * channels.timeline().interval();
        passWithoutForecasts(steps);
    }

    private void passWithoutForecasts(long steps) {
        for (long step = Math.min(steps, channels.horizon()); step > 0; step--) {
            enqueue(none());
        }
    }

    /** A forecast that is all gaps. */
    double[] none() {
        return Blocks.gaps(forecast.targets().size());
    }

    public double[] step(double... cells) {
        return step(cells, new double[0]);
    }

    public double[] step(double[] cells, double[] ahead) {
        channels.schema().check(cells);
        knownSchema.check(ahead);
        if (needsDate && Double.isNaN(ticks)) {
            throw new IllegalStateException(
                    "the model reads the calendar, so call at(time) before a sequence's first step");
        }
        System.arraycopy(cells, 0, frame, 0, cells.length);
        System.arraycopy(ahead, 0, frame, cells.length, ahead.length);
        channels.addCalendar(ticks, cycles, frame);
        cursor.advance(frame);
        ticks += channels.timeline().interval();
        return predict().clone();
    }

    /** Moves to the {@code i}th row of a sequence, from the one before it. */
    void step(Series series, Sequence sequence, int i, boolean predicts) {
        passWithoutForecasts(sequence.missingBefore(i));
        cursor.advance(series, sequence, i);
        ticks = channels.timeline().ticks(sequence, sequence.steps()[i] + 1);
        if (predicts && !forecast.design().isDirect()) {
            predict();
        }
    }

    /** The whole path from here, by a readout that gives it at once. */
    private double[][] path(double[][] known, int steps) {
        Origin from = cursor.origin(known, row);
        origin = from;
        readout.predict(inputs.of(row), scores);
        return forecast.design().path(from, scores, steps);
    }

    /** Whether the last path was from too short a past for the readout. */
    boolean wasShort() {
        return origin != null && origin.isShort();
    }

    /** One step of the last path, followed by each target's lower and upper bound if the coverage is above 0. */
    double[] withInterval(double[] predicted, int step, double coverage) {
        PathIntervals intervals = forecast.design().intervals();
        if (coverage == 0 || intervals == null) {
            return predicted;
        }
        double[] all = Arrays.copyOf(predicted, 3 * predicted.length);
        for (int k = 0, at = predicted.length; k < predicted.length; k++) {
            double half = intervals.halfWidth(k, step, coverage) * (origin == null ? 1 : origin.scale(k, step));
            boolean floor = forecast.design().floors().get(k) && predicted[k] >= 0;
            all[at++] = floor ? Math.max(0, predicted[k] - half) : predicted[k] - half;
            all[at++] = predicted[k] + half;
        }
        return all;
    }

    private double[] predict() {
        if (forecast.design().isDirect()) {
            return path(cursor.plan(), forecast.horizon())[forecast.horizon() - 1];
        }
        readout.predict(inputs.of(cursor.read(row)), scores);
        double[] predicted = new double[forecast.targets().size()];
        if (forecast.targets().columns().get(0).isText()) {
            predicted[0] = classes.of(new double[] {Probabilities.likeliest(scores)})[0];
        } else {
            Arrays.setAll(
                    predicted,
                    k -> forecast.design().level(k, scores[k], forecast.horizon() > 0 ? cursor.latest(k) : 0));
        }
        enqueue(predicted);
        return predicted;
    }

    private void enqueue(double[] predicted) {
        pending.addLast(predicted);
        if (pending.size() > channels.horizon()) {
            pending.removeFirst();
        }
    }

    public double[][] roll(int steps) {
        return roll(new double[checkSteps(steps)][0]);
    }

    public double[][] roll(double[][] known) {
        Arrays.stream(known).forEach(knownSchema::check);
        requireRollable(forecast, known.length);
        return rollOn(known, known.length);
    }

    /** As {@link #roll(double[][])}, for steps that have been checked. The known columns may go on beyond them. */
    double[][] rollOn(double[][] known, int steps) {
        return forecast.design().isDirect() ? path(known, steps) : feedBack(Arrays.copyOf(known, steps));
    }

    private double[][] feedBack(double[][] known) {
        ForecastCursor ahead = spare == null ? new ForecastCursor(forecast) : spare;
        spare = ahead;
        ahead.pending.clear();
        ahead.cursor.set(cursor);
        ahead.ticks = ticks;
        pending.forEach(ahead::enqueue);
        List<double[]> path = new ArrayList<>();
        pending.stream().limit(known.length).map(double[]::clone).forEach(path::add);
        double[] cells = Blocks.gaps(channels.schema().size());
        for (int step = 0; path.size() < known.length; step++) {
            Workers.stopIfInterrupted();
            double[] fed = path.get(step);
            if (Arrays.stream(fed).anyMatch(value -> Math.abs(value) > RUNAWAY)) {
                throw new DataException("the forecast grows without bound after " + step + " steps; ask for fewer");
            }
            System.arraycopy(fed, 0, cells, 0, fed.length);
            System.arraycopy(known[step], 0, cells, channels.firstKnown(), channels.known());
            double[] next = ahead.step(cells, known[path.size()]);
            Arrays.setAll(next, k -> forecast.design().bounded(k, next[k], cursor.latest(k)));
            path.add(next);
        }
        return path.toArray(double[][]::new);
    }

    private static int checkSteps(int steps) {
        return Require.within("steps", steps, 1, MOST_STEPS);
    }

    static void requireRollable(ForecastModel forecast, int steps) {
        Channels channels = forecast.stage().channels();
        checkSteps(steps);
        Require.that(
                channels.horizon() > 0, "a model of horizon 0 predicts the present, so it cannot forecast later steps");
        List<String> unknown = unknownFutures(forecast);
        Require.that(
                steps <= channels.horizon() || unknown.isEmpty(),
                "to go beyond its horizon, the model needs the future of " + Names.quoted(unknown)
                        + "; fit it again for these steps, or with those as targets or as known columns");
    }

    /** The columns that a forecast reads, but neither predicts nor knows in advance. */
    static List<String> unknownFutures(ForecastModel forecast) {
        Channels channels = forecast.stage().channels();
        return IntStream.range(forecast.targets().size(), channels.firstKnown())
                .filter(forecast.stage()::reads)
                .mapToObj(channels.schema().names()::get)
                .toList();
    }
}
