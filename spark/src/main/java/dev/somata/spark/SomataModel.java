package dev.somata.spark;

import dev.somata.spark.cluster.Field;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * A fitted stage. It saves as a folder of Spark's metadata and an ordinary {@code model.som}.
 *
 * @param <M> the model's own class
 */
public abstract class SomataModel<M extends SomataModel<M>> extends org.apache.spark.ml.Model<M>
        implements ColumnParams, MLWritable {
    private static final String FILE = "/model.som";

    private final String uid;
    private final PackedModel packed;

    SomataModel(String uid, PackedModel packed) {
        this.uid = uid;
        this.packed = packed;
        Stages.setColumnDefaults(this);
    }

    @Override
    public final String uid() {
        return uid;
    }

    final PackedModel packed() {
        return packed;
    }

    /** Another stage around the same model, with no params set. */
    abstract M withoutParams();

    abstract List<Scoring.Output> outputs();

    abstract RowScorer.Prediction prediction();

    public M setFeaturesCol(String column) {
        return with(featuresCol(), column);
    }

    public M setPredictionCol(String column) {
        return with(predictionCol(), column);
    }

    @SuppressWarnings("unchecked")
    final M with(Param<String> param, String value) {
        set(param, value);
        return (M) this;
    }

    @Override
    public StructType transformSchema(StructType schema) {
        Stages.requireColumn(schema, getFeaturesCol(), Field.Kind.VECTOR);
        return Scoring.extended(schema, outputs());
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        transformSchema(data.schema());
        Field features = new Field(
                Field.require(data.schema(), getFeaturesCol()).name(),
                Field.Kind.VECTOR,
                packed.model().inputs().names());
        return Scoring.append(packed, data, List.of(features), outputs(), prediction());
    }

    @Override
    public M copy(ParamMap extra) {
        return copyValues(withoutParams(), extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new DefaultParamsWriter(this) {
            // The metadata comes last, so that a folder which has it is whole.
            @Override
            public void saveImpl(String folder) {
                SomFiles.save(packed.model(), folder + FILE, sparkSession());
                super.saveImpl(folder);
            }
        };
    }

    static <M extends SomataModel<M>> MLReader<M> reader(Class<M> type, BiFunction<String, PackedModel, M> stage) {
        return new MLReader<>() {
            @Override
            public M load(String folder) {
                DefaultParamsReader.Metadata metadata =
                        DefaultParamsReader.loadMetadata(folder, sparkSession(), type.getName());
                M model = stage.apply(metadata.uid(), new PackedModel(SomFiles.load(folder + FILE, sparkSession())));
                metadata.getAndSetParams(model, scala.Option.empty());
                return model;
            }
        };
    }
}
