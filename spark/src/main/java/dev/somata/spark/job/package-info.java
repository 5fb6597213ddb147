/** The job for {@code spark-submit}. */
@NullMarked
package dev.somata.spark.job;

import org.jspecify.annotations.NullMarked;
