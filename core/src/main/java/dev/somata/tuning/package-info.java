/** Choosing, on held-out rows, whatever the user left open; then the final fit. */
@NullMarked
package dev.somata.tuning;

import org.jspecify.annotations.NullMarked;
