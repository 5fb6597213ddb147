/** Spark ML stages for the map, the regressor and the classifier, and scoring a DataFrame with any model. */
@NullMarked
package dev.somata.spark;

import org.jspecify.annotations.NullMarked;
