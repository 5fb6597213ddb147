/** Output functions, which turn a row's distances to the prototypes into the units' activities. */
@NullMarked
package dev.somata.output;

import org.jspecify.annotations.NullMarked;
