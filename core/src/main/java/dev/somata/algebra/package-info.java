/** Large symmetric matrices: adding rows' outer products to them, and solving with them, on the tile kernels. */
@NullMarked
package dev.somata.algebra;

import org.jspecify.annotations.NullMarked;
