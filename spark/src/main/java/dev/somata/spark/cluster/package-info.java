/** A DataFrame as a table of the core, whose passes run on Spark's executors. No learning rule lives here. */
@NullMarked
package dev.somata.spark.cluster;

import org.jspecify.annotations.NullMarked;
