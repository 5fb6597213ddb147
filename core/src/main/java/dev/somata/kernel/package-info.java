/**
 * The inner loops. Each interface here has a twin on the Vector API and a plain one, which give the same bits;
 * no other package names an incubator type. Not for use outside Somata, but for {@link dev.somata.kernel.KernelChoice}.
 */
@NullMarked
package dev.somata.kernel;

import org.jspecify.annotations.NullMarked;
