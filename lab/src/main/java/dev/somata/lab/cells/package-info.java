/** Place, border and grid cells that are learned along a path, and the scores by which neuroscience knows them. */
@NullMarked
package dev.somata.lab.cells;

import org.jspecify.annotations.NullMarked;
