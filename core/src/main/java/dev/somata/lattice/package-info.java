/** Where a map's units lie, and how strongly each is coupled to the others. */
@NullMarked
package dev.somata.lattice;

import org.jspecify.annotations.NullMarked;
