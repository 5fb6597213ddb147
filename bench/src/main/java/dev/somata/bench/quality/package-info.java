/** Benchmarks of how good the results are. */
@NullMarked
package dev.somata.bench.quality;

import org.jspecify.annotations.NullMarked;
