/** Prototypes on a lattice: finding a row's winner, and training by the batch and online rules. */
@NullMarked
package dev.somata.map;

import org.jspecify.annotations.NullMarked;
