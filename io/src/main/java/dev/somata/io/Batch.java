package dev.somata.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A chunk and its values. Good rows are parsed here, on any thread; the others are set aside for {@link Assembly},
 * which knows what came before. It is loaded again and again, so that a long read makes next to no garbage.
 */
final class Batch {
    /** A record that is not plainly a good row, and the number of good ones before it. */
    record Odd(int after, Cells record) {}

    final List<String> texts = new ArrayList<>();
    final List<Odd> odd = new ArrayList<>();

    /** Row by row, as {@link RowParser#parse} writes them. */
    double[] values = new double[0];

    long[] lines = new long[0];
    int rows;

    /** The first line that holds only separators, if any does. */
    long firstEmptyLine = Long.MAX_VALUE;

    private @Nullable Chunk chunk;
    private @Nullable RowParser parser;

    /** False at the end of the records. */
    boolean load(Records records) throws IOException {
        return load(records.nextChunk(chunk));
    }

    boolean load(@Nullable Chunk next) {
        chunk = next;
        parser = null;
        return next != null;
    }

    /** Parses the chunk, unless this parser already has. */
    void parse(RowParser with) {
        if (with.equals(parser)) {
            return;
        }
        parser = with;
        texts.clear();
        odd.clear();
        rows = 0;
        firstEmptyLine = Long.MAX_VALUE;
        Objects.requireNonNull(chunk).forEach(record -> add(record, with));
    }

    private void add(Cells record, RowParser with) {
        if (record.isBlank()) {
            if (record.isOnlySeparators()) {
                firstEmptyLine = Math.min(firstEmptyLine, record.line());
            }
            return;
        }
        int width = with.stride();
        if (rows == lines.length) {
            lines = Arrays.copyOf(lines, rows + rows / 2 + 1);
            values = Arrays.copyOf(values, Math.multiplyExact(lines.length, width));
        }
        if (with.layout.isHeader(record)
                || Asides.mayBeOne(record, with.layout)
                || !with.parse(record, values, rows * width, texts)) {
            odd.add(new Odd(rows, record.keep()));
        } else {
            lines[rows++] = record.line();
        }
    }
}
