package dev.somata.io.internal.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.PlainNumber;
import java.io.CharArrayReader;
import java.util.function.Consumer;

/** Splits on one character, with the quoting of RFC 4180. */
record CsvSplitter(char separator) implements Splitter {
    @Override
    public boolean quotesSpanLines() {
        return true;
    }

    @Override
    public void split(TextChunks.Lines lines, Consumer<Cells> action) {
        if (lines.quotes() || PlainNumber.mayHold(separator)) {
            splitQuoted(lines, action);
            return;
        }
        // With no quotes the cells can be marked in place, and their numbers read in the same scan.
        Cells cells = Cells.viewing(lines.chars());
        PlainNumber plain = new PlainNumber();
        long line = lines.line();
        for (int from = 0; from < lines.length(); line++) {
            cells.start(line);
            from = splitLine(lines, from, cells, plain, action);
        }
    }

    /** Where the next line starts. As a method of its own it is compiled once, and not into each form of the loop. */
    private int splitLine(TextChunks.Lines lines, int from, Cells cells, PlainNumber plain, Consumer<Cells> action) {
        int end = markLine(cells, plain, lines.chars(), from);
        action.accept(cells);
        return lines.after(end);
    }

    /** The place of the line's end. */
    private int markLine(Cells cells, PlainNumber plain, char[] text, int from) {
        while (true) {
            double number = plain.read(text, from, separator);
            int to = plain.end;
            if (endsCell(text[to])) {
                cells.mark(from, to, number, plain.mark);
            } else {
                to = cellEnd(text, to);
                cells.mark(from, to);
            }
            if (text[to] != separator) {
                return to;
            }
            from = to + 1;
        }
    }

    private int cellEnd(char[] text, int from) {
        while (!endsCell(text[from])) {
            from++;
        }
        return from;
    }

    private boolean endsCell(char c) {
        return c == separator || TextWindow.isLineEnd(c);
    }

    private void splitQuoted(TextChunks.Lines lines, Consumer<Cells> action) {
        CsvReader.builder()
                .fieldSeparator(separator)
                .commentCharacter(separator == '#' ? '%' : '#')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                // Trimming selects a slower parser, so it is asked for only where it is needed.
                .trimWhitespacesAroundQuotes(lines.paddedQuotes())
                .maxBufferSize(2 * TextWindow.LONGEST_LINE)
                .build(new Filler(lines.line() - 1), new CharArrayReader(lines.chars(), 0, lines.length()))
                .forEach(action);
    }

    /** Refills one {@link Cells}, so that a cell of digits never becomes a String. */
    private static final class Filler extends CsvCallbackHandler<Cells> {
        private final Cells cells = new Cells();
        private final long linesBefore;

        Filler(long linesBefore) {
            this.linesBefore = linesBefore;
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return cells.count();
        }

        @Override
        protected void beginRecord(long line) {
            cells.start(linesBefore + line);
        }

        @Override
        protected void addField(char[] text, int offset, int length, boolean quoted) {
            cells.add(text, offset, offset + length, quoted);
        }

        @Override
        protected void setComment(char[] text, int offset, int length) {}

        @Override
        protected void setEmpty() {}

        @Override
        protected Cells buildRecord() {
            return cells;
        }
    }
}
