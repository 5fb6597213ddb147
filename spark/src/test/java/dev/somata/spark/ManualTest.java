package dev.somata.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.somata.Model;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line's tests run the rest of the manual, but have no Spark. */
class ManualTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");

    private static final String PROGRAM = """
            import dev.somata.*;
            import dev.somata.spark.*;
            import dev.somata.spark.cluster.*;
            import org.apache.spark.ml.*;
            import org.apache.spark.ml.feature.VectorAssembler;
            import org.apache.spark.sql.*;

            public class Examples {
                public static void run(SparkSession spark, Dataset<Row> frame) throws Exception {
            BLOCKS
                }
            }
            """;

    @Test
    void theJavaOnTheSparkPageRuns(@TempDir Path folder) throws Exception {
        String blocks = JAVA_BLOCK
                .matcher(Files.readString(Path.of("../docs/spark.md")))
                .results()
                .map(block ->
                        block.group(1).replace("hdfs:///models/", folder.toUri().toString()))
                .collect(Collectors.joining());
        assertThat(blocks).doesNotContain("hdfs:");
        Path source = Files.writeString(folder.resolve("Examples.java"), PROGRAM.replace("BLOCKS", blocks));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, "-proc:none", source.toString());
        assertThat(status).as("%s", errors).isZero();

        double[][] rows = Arrays.stream(Frames.rows(60, 1))
                .map(row -> new double[] {row[0], row[1], row[2], row[3], row[0] * row[1], row[1] + row[2]})
                .toArray(double[][]::new);
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Examples")
                    .getMethod("run", SparkSession.class, Dataset.class)
                    .invoke(null, Frames.SPARK, Frames.frame(List.of("a1", "a2", "a3", "x", "y", "z"), rows, 2));
        }
        assertThat(Model.load(folder.resolve("arm.som")).inputs().names()).containsExactly("a1", "a2", "a3");
        assertThat(folder.resolve("x.som")).exists();
    }
}
