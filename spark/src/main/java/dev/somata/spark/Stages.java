package dev.somata.spark;

import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.spark.cluster.Field;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** What estimators and models both do with their params. */
final class Stages {
    private Stages() {}

    static void setColumnDefaults(ColumnParams stage) {
        stage.setDefault(stage.featuresCol(), "features");
        stage.setDefault(stage.predictionCol(), "prediction");
    }

    /** A param's value, if it was set and is not the empty string, by which Spark turns a column off. */
    static <T> Optional<T> given(Params stage, Param<T> param) {
        return stage.isSet(param)
                ? Optional.of(stage.getOrDefault(param)).filter(value -> !"".equals(value))
                : Optional.empty();
    }

    /** A param that takes the constants of an enum, spelled as on the command line. */
    static <E extends Enum<E>> Param<String> choice(Params stage, String name, String doc, Class<E> type) {
        String[] words = Arrays.stream(type.getEnumConstants()).map(Node::word).toArray(String[]::new);
        return new Param<>(stage, name, doc + ": " + String.join(", ", words), ParamValidators.inArray(words));
    }

    static <E extends Enum<E>> Optional<E> chosen(Params stage, Param<String> param, Class<E> type) {
        return given(stage, param)
                .map(word -> new Node().put(param.name(), word).choice(param.name(), type));
    }

    static void requireColumn(StructType schema, String name, Field.Kind kind) {
        DataType type = Field.require(schema, name).dataType();
        Require.that(
                Field.Kind.of(type).equals(Optional.of(kind)),
                "column \"" + name + "\" must hold a " + Node.word(kind) + ", not " + type.simpleString());
    }
}
