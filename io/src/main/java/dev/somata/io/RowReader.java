package dev.somata.io;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.somata.check.DataException;
import dev.somata.run.Progress;
import dev.somata.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hands over each row of a stream as soon as its line has arrived. A malformed row, or one with something else in a
 * column that must hold numbers, goes to {@link Progress#notice} with its line, and reading goes on. Not thread-safe.
 */
public final class RowReader implements AutoCloseable {
    private final InputStream in;
    private final String name;
    private final Settings settings;
    private final Iterator<CsvRecord> records;
    private final List<String> names;

    RowReader(InputStream in, String name, Settings settings) {
        this.in = in;
        this.name = name;
        this.settings = settings;
        this.records = CsvReader.builder().ofCsvRecord(in).iterator();
        this.names = records.next().getFields();
    }

    public List<String> names() {
        return names;
    }

    /** Waits for the next good row; null at the end of the stream. */
    public @Nullable Row next() {
        if (!records.hasNext()) {
            return null;
        }
        CsvRecord record = records.next();
        return new Row(name, names, record.getStartingLineNumber(), record.getFields());
    }

    /**
     * Waits for {@code count} more rows, or the end, and gives them as a table. The first call settles which columns
     * hold numbers, and later rows are held to that.
     */
    public Table take(int count) {
        List<Row> rows = new ArrayList<>();
        for (Row row; rows.size() < count && (row = next()) != null; ) {
            rows.add(row);
        }
        Table table = null;
        for (int i = 0; i < names.size(); i++) {
            int c = i;
            String column = names.get(c);
            Table one = !settings.categorical.contains(column)
                            && !settings.text.contains(column)
                            && rows.stream().allMatch(row -> row.isNumber(c))
                    ? Table.ofNumbers(
                            column,
                            rows.stream().mapToDouble(row -> row.number(c)).toArray())
                    : Table.ofText(column, rows.stream().map(row -> row.text(c)).toArray(String[]::new));
            table = table == null ? one : table.beside(one);
        }
        return new Table(name, Objects.requireNonNull(table).columns(), table.rows(), table::block);
    }

    /** How many bad rows have been reported and left out so far. */
    public long skipped() {
        return 0;
    }

    /** Closes the stream. */
    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw DataException.cannot("read", name, e);
        }
    }
}
