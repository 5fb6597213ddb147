/** A table made ready for supervised training: its targets and weights, the coding of its columns, and honest folds. */
@NullMarked
package dev.somata.dataset;

import org.jspecify.annotations.NullMarked;
