package dev.somata.io;

import dev.somata.internal.table.Blocks;
import dev.somata.io.internal.binary.ParquetWriter;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Hands a table, and the cells that are kept beside it, to a {@link ParquetWriter}. */
final class ParquetOutput {
    private final Verbatim kept;
    private final Table table;
    private final int copied;

    /** See {@link Verbatim#order}. */
    private final int[] sources;

    ParquetOutput(Verbatim kept, Table table) {
        kept.requireSameRows(table);
        this.kept = kept;
        this.table = table;
        this.copied = kept.names().size();
        this.sources = kept.order(table);
    }

    void write(OutputStream out) throws IOException {
        List<Boolean> areText = IntStream.of(sources)
                .mapToObj(
                        source -> source >= copied && isSpelled(table.columns().get(source - copied)))
                .toList();
        new ParquetWriter(kept.namesWith(table), areText, table.rows(), this::block).write(out);
    }

    private Object[] block(int index) {
        String[][] copies = copied == 0 ? new String[0][] : kept.block(index);
        double[][] block = Blocks.of(table).block(index);
        return IntStream.of(sources)
                .mapToObj(source -> source < copied
                        ? copies[source]
                        : cells(table.columns().get(source - copied), block[source - copied]))
                .toArray();
    }

    private static Object cells(Column column, double[] cells) {
        return isSpelled(column) ? Arrays.stream(cells).mapToObj(column::format).toArray(String[]::new) : cells;
    }

    private static boolean isSpelled(Column column) {
        return column.isText() || column.isDate();
    }
}
