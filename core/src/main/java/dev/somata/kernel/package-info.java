/**
 * The inner loops. Each interface here has a twin on the Vector API and a plain one, which give the same bits;
 * no other package names an incubator type. Not for use outside Somata, but for {@link dev.somata.kernel.KernelChoice}.
 *
 * <p>Two rules keep C2 from boxing vectors, which is a hundred times slower. No vector passes through a method of ours. And
 * a vector that is carried round a loop is never the receiver of the call that updates it: {@code sum = x.add(sum)}, not
 * {@code sum = sum.add(x)}, whose class only a profile could tell.
 */
@NullMarked
package dev.somata.kernel;

import org.jspecify.annotations.NullMarked;
