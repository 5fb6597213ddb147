package dev.somata.spark.job;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.when;

import dev.somata.check.DataException;
import dev.somata.spark.cluster.Field;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * CSV files with a header, through Spark's reader. Its own guess at types would turn a numeric column with one "NA" or
 * one misprint into text, so they are settled here.
 */
final class CsvFiles {
    private static final Object[] GAPS = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N", "?"};

    private CsvFiles() {}

    static Dataset<Row> read(SparkSession spark, String[] locations, String separator, List<String> ignored) {
        Dataset<Row> texts = spark.read()
                .option("header", true)
                .option("sep", separator)
                .option("escape", "\"")
                .option("ignoreLeadingWhiteSpace", true)
                .option("ignoreTrailingWhiteSpace", true)
                .option("enforceSchema", false)
                .option("mode", "FAILFAST")
                .csv(locations);
        List<String> names = List.of(texts.columns());
        Column[] figures = names.stream()
                .map(CsvFiles::text)
                .flatMap(text -> Stream.of(
                        count(text), count(number(text)), min(when(number(text).isNull(), text))))
                .toArray(Column[]::new);
        Row found = texts.select(figures).first();
        return texts.select(IntStream.range(0, names.size())
                .mapToObj(c -> ignored.contains(names.get(c))
                        ? Field.quoted(names.get(c))
                        : typed(
                                names.get(c),
                                found.getLong(3 * c),
                                found.getLong(3 * c + 1),
                                found.getString(3 * c + 2)))
                .toArray(Column[]::new));
    }

    private static Column typed(String name, long values, long numbers, String word) {
        if (numbers < values && numbers > values / 2) {
            throw new DataException("column \"" + name + "\": \"" + word
                    + "\" is not a number, as most of its values are;" + " correct it, or pass the column to --ignore");
        }
        return (numbers == values ? number(text(name)) : text(name)).as(name);
    }

    private static Column text(String name) {
        return when(org.apache.spark.sql.functions.not(Field.quoted(name).isin(GAPS)), Field.quoted(name));
    }

    private static Column number(Column text) {
        return text.try_cast("double");
    }
}
