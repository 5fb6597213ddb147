package dev.somata.io.onnx;

import static dev.somata.io.onnx.Graph.attribute;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.somata.internal.sequence.SeasonalProfile;
import dev.somata.internal.sequence.Smoothing;
import dev.somata.internal.sequence.Spikes;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A series in each row, with its {@link Spikes}, {@link SeasonalProfile} and {@link Smoothing}.
 *
 * @param values {@code [rows, width]}, the latest first, and 0 beyond the row's length
 * @param length {@code [rows, 1]}, at least 1
 * @param ages 0, 1, 2 and so on
 */
record SeriesNodes(Value values, Value length, Value ages, int width) {
    /** @param latest NaN beyond each row's length */
    static SeriesNodes of(Value latest, int width) {
        Value known = latest.isKnown();
        return new SeriesNodes(
                latest.where(known), known.count().atLeast(1), latest.graph().array(age -> age, width), width);
    }

    private Graph graph() {
        return values.graph();
    }

    private Value held() {
        return ages.below(length);
    }

    SeriesNodes with(Value other) {
        return new SeriesNodes(other.where(held()), length, ages, width);
    }

    Value at(Value age) {
        return values.at(age, width);
    }

    Value min() {
        return held().choose(values, values.columns(0)).rowMin();
    }

    Value max() {
        return held().choose(values, values.columns(0)).rowMax();
    }

    Value mean() {
        return values.rowSum().over(length);
    }

    /** The mean from one age up to another. */
    Value mean(Value from, Value to) {
        Value sums = values.runningSums();
        return sums.at(to, width + 1).minus(sums.at(from, width + 1)).over(to.minus(from));
    }

    SeriesNodes withoutSpikes(List<Integer> seasons) {
        if (width < Spikes.FEWEST_VALUES) {
            return this;
        }
        Value far = far(), spike = far;
        for (int season : seasons) {
            spike = spike.and(shifted(far, season).or(shifted(far, -season)).not());
        }
        Value ordinary = held().and(spike.not());
        Value ordinaryAges = least(ordinary.choose(ages, graph().scalar(width)), width);
        Value rank = ordinary.as(DataType.DOUBLE).runningSums().slice(0, width);
        Value other = ordinaryAges.at(rank.atMost(ordinary.count().minus(1)), width);
        if (!seasons.isEmpty()) {
            Value earlier = ages.plus(seasons.get(0)), later = ages.minus(seasons.get(0));
            other = earlier.below(length).choose(earlier, later.below(0).choose(other, later));
        }
        Value moved = spike.columns(0).and(spike.columns(1));
        return with(spike.and(moved.not()).choose(at(other), values));
    }

    private Value far() {
        Value mean = mean();
        Value deviation = with(values.minus(mean).squared()).mean().apply("Sqrt");
        Value hasOutlier = max().minus(mean).atLeast(mean.minus(min())).above(deviation.times(Spikes.DEVIATIONS));
        Value spare = graph().array(count -> Math.ceil(Spikes.MOST_SHARE * count), width + 1)
                .apply("Gather", length.as(DataType.INT64));
        int most = (int) Math.ceil(Spikes.MOST_SHARE * width) + 1;
        Value low = least(held().choose(values, max()), most).at(spare, most);
        Value high = least(held().choose(values, min()).apply("Neg"), most)
                .at(spare, most)
                .apply("Neg");
        Value gap = high.minus(low).times(Spikes.GAP);
        return values.below(low.minus(gap))
                .or(values.above(high.plus(gap)))
                .and(held())
                .and(length.above(Spikes.FEWEST_VALUES - 1).and(hasOutlier).and(gap.above(0)));
    }

    /** Each row's least entries, in rising order. */
    private Value least(Value entries, int count) {
        return graph().nodeOf(2, "TopK", List.of(entries, graph().indexes(count)), attribute("largest", 0))
                .get(0);
    }

    /** Whether the condition holds so many steps earlier. */
    private Value shifted(Value condition, int steps) {
        return graph().beside(condition, length.below(0))
                .columns(IntStream.range(steps, steps + width)
                        .map(age -> age >= 0 && age < width ? age : width)
                        .toArray());
    }

    record Profile(Value departures, Value strength, int season) {
        Value measured(IntStream ages) {
            return departures.columns(
                    ages.map(age -> Math.floorMod(age, season)).toArray());
        }

        Value expected(IntStream ages) {
            return measured(ages).times(strength);
        }
    }

    Profile profile(int season, Value relative) {
        Value trend = trend(season, relative);
        Value departure = relative.choose(values.over(trend).minus(1), values.minus(trend))
                .where(held());
        Value weight = graph().array(age -> Math.pow(SeasonalProfile.DECAY, Math.floorDiv(age, season)), width)
                .where(held());
        Value weights = byPhase(weight, season), squaredWeights = byPhase(weight.squared(), season);
        Value sums = byPhase(weight.times(departure), season), means = sums.over(weights);
        Value squares = weight.times(departure.squared())
                .rowSum()
                .minus(sums.times(means).rowSum());
        Value freedom = weights.minus(squaredWeights.over(weights)).rowSum();
        Value noise = squares.atLeast(0)
                .over(freedom)
                .times(squaredWeights.over(weights.squared()).rowSum().over(season));
        Value departures = means.minus(means.rowSum().over(season)).where(length.above(season - 1));
        Value signal = departures.squared().rowSum().over(season);
        Value strength = noise.over(signal).times(-SeasonalProfile.SHRINKAGE).plus(1);
        Value measured = length.times(2).above(3 * season - 1).and(signal.above(Smoothing.ROUNDING));
        return new Profile(departures, strength.where(measured).atLeast(0), season);
    }

    /** The sums over the ages that are the same modulo the season. */
    private Value byPhase(Value terms, int season) {
        int seasons = width / season + 1;
        return graph().beside(terms, length.zeros(seasons * season - width))
                .reshape(0, seasons, season)
                .rowSum()
                .reshape(0, season);
    }

    private Value trend(int season, Value positive) {
        Value last = length.minus(season).atLeast(0), run = last.atMost(season), span = run.atLeast(season / 2.0);
        Value lateSlope =
                meanFrom(length.zeros(1), season).minus(meanFrom(run, season)).over(span);
        Value earlySlope =
                meanFrom(last, season).minus(meanFrom(last.minus(run), season)).over(span);
        double half = (season - 1) / 2.0;
        Value start = ages.minus(half);
        Value mean = meanFrom(ages.minus(Math.ceil(half)).atLeast(0).atMost(last), season)
                .plus(meanFrom(ages.minus(Math.floor(half)).atLeast(0).atMost(last), season))
                .over(2);
        Value carried = mean.minus(start.atMost(0).times(lateSlope))
                .plus(start.minus(last).atLeast(0).times(earlySlope));
        return positive.choose(carried.atLeast(mean.over(2)).atLeast(values.over(2 * season)), carried);
    }

    private Value meanFrom(Value age, int count) {
        return mean(age, age.plus(count));
    }

    record Smoothed(Value levels, Value level, Value rate, Value slope, Value noise) {}

    Smoothed smoothed(Value drifts) {
        Value latest = values.columns(0), rates = graph().vector(Smoothing.RATES, rate -> rate);
        Value moment = with(length.minus(1).over(2).minus(ages).times(values.minus(latest)))
                .mean();
        Value slope = moment.times(12).over(length.squared().minus(1)).where(drifts.and(length.above(1)));
        Value drift = slope.times(Smoothing.DRIFT_SHARE), zeros = length.zeros(Smoothing.RATES.size());
        int[] oldestFirst = IntStream.range(0, width).map(i -> width - 1 - i).toArray();
        List<Value> last = graph().scan(
                        List.of(at(length.minus(1)).plus(zeros), zeros),
                        List.of(
                                values.columns(oldestFirst).eachColumn(),
                                length.minus(ages).columns(oldestFirst).eachColumn()),
                        (state, step) -> {
                            Value level = state.get(0), count = step.get(1), begun = count.above(1);
                            Value miss = step.get(0).minus(level).minus(drift).where(begun);
                            Value rate = rates.atLeast(graph().scalar(1).over(count));
                            return List.of(
                                    level.plus(drift.plus(rate.times(miss)).where(begun)),
                                    state.get(1).times(Smoothing.DECAY).plus(miss.squared()));
                        });
        Value levels = last.get(0), sums = last.get(1);
        Value squares = sums.below(Smoothing.ROUNDING).choose(graph().scalar(Double.MIN_NORMAL), sums);
        Value least = squares.rowMin(), misses = length.atMost(1 / (1 - Smoothing.DECAY));
        Value weights = least.over(squares).apply("Pow", misses.over(4)), shares = weights.over(weights.rowSum());
        return new Smoothed(
                levels,
                latest.plus(shares.times(levels.minus(latest)).rowSum()),
                shares.times(rates).rowSum(),
                slope,
                least.over(misses).apply("Sqrt"));
    }
}
