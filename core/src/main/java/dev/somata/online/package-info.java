/**
 * Learning from a stream. {@code Learning} predicts and screens each row on the caller's thread, and hands batches to a
 * {@code Course} that runs beside it. The course has one {@code Student}, a fixed map with its memory and sums, and at
 * times a rival on a new map, which a {@code Renewal} makes.
 */
@NullMarked
package dev.somata.online;

import org.jspecify.annotations.NullMarked;
