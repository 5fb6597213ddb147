/**
 * Learning from a stream.
 *
 * <ul>
 *   <li>On the caller's thread, {@code SupervisedStream} predicts each row, passes it through the {@code RowScreen} and
 *       gathers batches.
 *   <li>In the background, {@code BatchLearner} gives each batch to a {@code FixedMapLearner}: one map that never moves,
 *       with its {@code ReplayMemory} and {@code RunningGram}. The result comes back as a {@code Snapshot}.
 *   <li>When the {@code RetrainingSchedule} says so, a {@code Retraining} makes a challenger on a new map.
 * </ul>
 *
 * <p>{@code MapStream} is the much simpler stream of an unsupervised map.
 */
@NullMarked
package dev.somata.online;

import org.jspecify.annotations.NullMarked;
