/** Records of cells, and the numbers and gaps that a cell may spell. Not for users. */
@NullMarked
package dev.somata.io.internal.cell;

import org.jspecify.annotations.NullMarked;
