/** A fitted model at work: from cells to predictions, and how far to trust them. */
@NullMarked
package dev.somata.predictor;

import org.jspecify.annotations.NullMarked;
