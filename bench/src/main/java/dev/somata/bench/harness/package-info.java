/** The one way to time a job, run a program, keep temporary files and print a table. */
@NullMarked
package dev.somata.bench.harness;

import org.jspecify.annotations.NullMarked;
