package dev.somata.io;

import dev.somata.internal.compute.Source;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes a table as CSV in rounds: while one thread writes the last round's blocks, the others spell the next. */
final class ParallelWrite {
    private static final int BLOCKS_PER_THREAD = 4;

    /** Bounds the text in flight to some tens of megabytes, however wide the table and however many the threads. */
    private static final int COLUMNS_AT_ONCE = 2000;

    private final Verbatim kept;
    private final Table table;
    private final Column[] columns;

    /** See {@link Verbatim#order}. */
    private final int[] sources;

    ParallelWrite(Verbatim kept, Table table) {
        kept.requireSameRows(table);
        this.kept = kept;
        this.table = table;
        this.columns = table.columns().toArray(Column[]::new);
        this.sources = kept.order(table);
    }

    void write(OutputStream out, Workers workers) throws IOException {
        new CsvWriter(out, kept.namesWith(table)).flush();
        int size = Math.max(1, Math.min(BLOCKS_PER_THREAD * workers.threads(), COLUMNS_AT_ONCE / (1 + sources.length)));
        CsvText[] texts = Stream.generate(CsvText::new).limit(2L * size).toArray(CsvText[]::new);
        try {
            for (int first = 0; first < Blocks.of(table).blocks() + size; first += size) {
                round(first, texts, out, workers);
            }
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        out.flush();
    }

    /** Half of the {@code texts} take the blocks from {@code first} on; the other half hold those before. */
    private void round(int first, CsvText[] texts, OutputStream out, Workers workers) {
        int size = texts.length / 2;
        workers.forEach(1 + Math.max(0, Math.min(size, Blocks.of(table).blocks() - first)), (task, worker) -> {
            if (task > 0) {
                spell(first + task - 1, texts[(first + task - 1) % texts.length]);
                return;
            }
            try {
                for (int index = first + size; index < first + 2 * size; index++) {
                    texts[index % texts.length].moveTo(out);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void spell(int index, CsvText text) {
        String[][] copies = kept.names().isEmpty() ? new String[0][] : kept.block(index);
        double[][] block = Blocks.of(table).block(index);
        for (int r = 0, rows = Blocks.of(table).rowsIn(index); r < rows; r++) {
            if (kept.rows() == table.rows()) {
                spellEmptyRows(kept.emptyBefore((long) index * Source.BLOCK_ROWS + r), text);
            }
            spellRow(copies, block, r, text);
        }
    }

    private void spellEmptyRows(long count, CsvText text) {
        for (long row = 0; row < count; row++) {
            for (int c = 0; c < sources.length; c++) {
                text.text("");
            }
            text.endLine();
        }
    }

    private void spellRow(String[][] copies, double[][] block, int r, CsvText text) {
        for (int source : sources) {
            int c = source - copies.length;
            if (c < 0) {
                text.text(copies[source][r]);
            } else if (columns[c].isText() || columns[c].isDate()) {
                text.text(columns[c].format(block[c][r]));
            } else {
                text.number(block[c][r]);
            }
        }
        text.endLine();
    }
}
