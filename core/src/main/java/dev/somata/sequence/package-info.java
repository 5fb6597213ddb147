/**
 * The stage that gives a map a memory: it turns rows in time order into rows that carry their own past, as lags or as a
 * merge map's context. Everything after it is the ordinary map and readout.
 *
 * <ul>
 *   <li>Time: a {@code Timeline} and its {@code Clock} sort a table's rows into the sequences of a {@code Series}.
 *   <li>Memory: a {@code Stage} reads each channel's {@code History} through taps, and may add a {@code MergeMap}.
 *   <li>Training: {@code ForecastTraining} has a {@code RecipeSearch} choose the lags, and fits a {@code Forecast}.
 *   <li>Use: {@code Stepper} forecasts step by step, {@code Rollout} feeds forecasts back, and {@code SequenceStream}
 *       serves a learner.
 * </ul>
 */
@NullMarked
package dev.somata.sequence;

import org.jspecify.annotations.NullMarked;
