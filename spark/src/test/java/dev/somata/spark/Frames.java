package dev.somata.spark;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The one session that all tests share, and their data. */
public final class Frames {
    /** Two threads, and a second try for a task. Kryo refuses more than Java's serializer, so it is the harder test. */
    public static final SparkSession SPARK = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .getOrCreate();

    public static final List<String> NAMES = List.of("a", "b", "c", "label");

    public static final StructType VECTORS =
            new StructType().add("features", SQLDataTypes.VectorType()).add("label", DataTypes.DoubleType);

    private Frames() {}

    /** Three inputs, and a smooth function of them with noise of deviation 0.1. */
    public static double[][] rows(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] rows = new double[count][];
        Arrays.setAll(rows, r -> {
            double a = random.nextDouble(-2, 2), b = random.nextDouble(-1, 1), c = random.nextGaussian();
            return new double[] {a, b, c, Math.sin(2 * a) + a * b + 0.1 * random.nextGaussian()};
        });
        return rows;
    }

    /** Numeric columns, with null for NaN. */
    public static Dataset<Row> frame(List<String> names, double[][] rows, int partitions) {
        StructType schema = new StructType();
        for (String name : names) {
            schema = schema.add(name, DataTypes.DoubleType);
        }
        return frame(
                schema,
                Arrays.stream(rows)
                        .map(row -> RowFactory.create(Arrays.stream(row)
                                .mapToObj(cell -> Double.isNaN(cell) ? null : (Object) cell)
                                .toArray()))
                        .toList(),
                partitions);
    }

    public static Dataset<Row> vectors(double[][] rows) {
        return frame(
                VECTORS,
                Arrays.stream(rows)
                        .map(row -> RowFactory.create(
                                Vectors.dense(Arrays.copyOf(row, row.length - 1)), row[row.length - 1]))
                        .toList(),
                2);
    }

    public static Dataset<Row> frame(StructType schema, List<Row> rows, int partitions) {
        return SPARK.createDataFrame(
                org.apache.spark.api.java.JavaSparkContext.fromSparkContext(SPARK.sparkContext())
                        .parallelize(rows, partitions),
                schema);
    }

    public static double[] column(Dataset<Row> data, String name) {
        return data.select(name).collectAsList().stream()
                .mapToDouble(row -> row.isNullAt(0) ? Double.NaN : ((Number) row.get(0)).doubleValue())
                .toArray();
    }
}
