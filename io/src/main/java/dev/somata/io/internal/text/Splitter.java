package dev.somata.io.internal.text;

import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.Records;
import java.util.function.Consumer;

/** Splits lines into cells. Immutable and thread-safe. */
public interface Splitter {
    /** A space stands for any run of spaces and tabs. */
    static Splitter on(char separator) {
        return separator == ' ' ? WordSplitter.PLAIN : new CsvSplitter(separator);
    }

    static Cells strayQuote(long line, char[] text, int from, int to) {
        return Cells.broken(line, new String(text, from, to - from), "a quote opens a cell and does not close it");
    }

    char separator();

    boolean quotesSpanLines();

    void split(TextChunks.Lines lines, Consumer<Cells> action);

    default Records records(TextWindow text) {
        return new Records(new TextChunks(text, this));
    }
}
