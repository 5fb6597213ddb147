/** The tables that benchmarks share: real ones, and simulated ones that are always at hand. */
@NullMarked
package dev.somata.bench.data;

import org.jspecify.annotations.NullMarked;
