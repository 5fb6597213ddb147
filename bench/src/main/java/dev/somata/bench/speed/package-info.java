/** Benchmarks of time and memory. */
@NullMarked
package dev.somata.bench.speed;

import org.jspecify.annotations.NullMarked;
