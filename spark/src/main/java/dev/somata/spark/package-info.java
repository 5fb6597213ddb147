/** Spark ML stages for the map and the regressor, and scoring a DataFrame with any model. */
@NullMarked
package dev.somata.spark;

import org.jspecify.annotations.NullMarked;
