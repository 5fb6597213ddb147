/** Times every main feature on many shapes of table, through the Java API and as a process, to find the worst gap. */
@NullMarked
package dev.somata.bench.shapes;

import org.jspecify.annotations.NullMarked;
