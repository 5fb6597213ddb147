package dev.somata.spark.job;

import dev.somata.check.DataException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/** Parquet files that must have the same columns. Spark would take one file's, and read nulls where another lacks one. */
final class ParquetFiles {
    private ParquetFiles() {}

    static Dataset<Row> read(SparkSession spark, String[] locations) {
        Dataset<Row> data = spark.read().parquet(locations);
        SerializableConfiguration settings =
                new SerializableConfiguration(spark.sessionState().newHadoopConf());
        List<Tuple2<String, String>> layouts = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(List.of(data.inputFiles()))
                .mapToPair(file -> new Tuple2<>(columns(file, settings), file))
                .reduceByKey((one, other) -> one.compareTo(other) < 0 ? one : other)
                .take(2);
        if (layouts.size() > 1) {
            throw new DataException("the files' columns differ: "
                    + layouts.stream()
                            .map(layout -> layout._2() + " has " + layout._1())
                            .sorted()
                            .collect(Collectors.joining(", but ")));
        }
        return data;
    }

    private static String columns(String file, SerializableConfiguration settings) throws IOException {
        try (ParquetFileReader reader =
                ParquetFileReader.open(HadoopInputFile.fromPath(new Path(URI.create(file)), settings.value()))) {
            return reader.getFileMetaData().getSchema().getFields().stream()
                    .map(field -> "\"" + field.getName() + "\"")
                    .sorted()
                    .collect(Collectors.joining(", "));
        }
    }
}
