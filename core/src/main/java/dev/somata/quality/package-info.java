/** How good a map is: its errors, its U-matrix, how unusual a row is to it, and a diagnosis of what went wrong. */
@NullMarked
package dev.somata.quality;

import org.jspecify.annotations.NullMarked;
