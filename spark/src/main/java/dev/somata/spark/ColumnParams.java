package dev.somata.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The columns that every stage reads and writes. Spark tells params apart by owner and name, so each method makes its
 * param afresh, and no stage needs a field for it.
 */
public interface ColumnParams extends Params {
    default Param<String> featuresCol() {
        return new Param<>(this, "featuresCol", "the column of inputs: a vector, or an array of numbers");
    }

    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the column of predictions; for a map, the winning unit");
    }

    default String getFeaturesCol() {
        return getOrDefault(featuresCol());
    }

    default String getPredictionCol() {
        return getOrDefault(predictionCol());
    }
}
