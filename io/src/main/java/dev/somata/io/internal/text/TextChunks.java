package dev.somata.io.internal.text;

import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.Chunk;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into chunks of whole records, so that threads can split them. This is the only serial scan of the text. A
 * line with a stray quote becomes a chunk of its own, so that it does not swallow the rows after it.
 */
final class TextChunks implements Chunk.Supply {
    private static final int UNFINISHED = -1;
    private static final int STRAY = -2;

    private final TextWindow window;
    private final Splitter splitter;
    private long line = 1;
    private boolean afterReturn;
    private boolean quotes;
    private boolean paddedQuotes;

    TextChunks(TextWindow window, Splitter splitter) {
        this.window = window;
        this.splitter = splitter;
    }

    /** Whole lines of text, which start with line number {@code line}, and whether any cell in them is quoted. */
    record Lines(char[] chars, int length, long line, boolean quotes, boolean paddedQuotes, Splitter splitter)
            implements Chunk {
        @Override
        public void forEach(Consumer<Cells> action) {
            splitter.split(this, action);
        }

        /** Where the next line starts, after the line end at {@code i}. */
        int after(int i) {
            return chars[i] == '\r' && i + 1 < length && chars[i + 1] == '\n' ? i + 2 : i + 1;
        }
    }

    @Override
    public @Nullable Chunk next(@Nullable Chunk spent) throws IOException {
        do {
            if (afterReturn && window.start < window.end) {
                window.start += window.chars[window.start] == '\n' ? 1 : 0;
                afterReturn = false;
            }
            Chunk chunk = cut(spent);
            if (chunk != null) {
                return chunk;
            }
        } while (window.readMore());
        if (!window.hasEnded()) {
            throw new IOException("line " + line + " is longer than the limit of 32 million characters");
        }
        return null;
    }

    private @Nullable Chunk cut(@Nullable Chunk spent) {
        char[] text = window.chars;
        int start = window.start;
        int end = window.end;
        int cut = start;
        int lines = 0;
        int linesInQuotes = 0;
        quotes = false;
        paddedQuotes = false;
        for (int i = nextMark(text, start, end); i < end; i = nextMark(text, i + 1, end)) {
            if (TextWindow.isLineEnd(text[i])) {
                i = pastReturn(i);
                cut = i + 1;
                lines += 1 + linesInQuotes;
                linesInQuotes = 0;
                if (cut - start >= TextWindow.CHUNK) {
                    break;
                }
            } else if (text[i] == '"' && splitter.quotesSpanLines() && opensCell(cut, i)) {
                quotes = true;
                int closing = closingQuote(cut, i);
                if (closing == STRAY && cut == start) {
                    return strayLine();
                }
                if (closing < 0) {
                    break;
                }
                linesInQuotes += lineEnds(i, closing);
                i = closing;
            }
        }
        if (cut == start) {
            return null;
        }
        int length = cut - start;
        char[] chars =
                spent instanceof Lines old && old.chars.length >= length ? old.chars : new char[length + length / 8];
        System.arraycopy(text, start, chars, 0, length);
        Lines chunk = new Lines(chars, length, line, quotes, paddedQuotes, splitter);
        advance(cut, lines);
        return chunk;
    }

    /** Line ends and the quote come before all letters, digits and separators but the tab: one test skips those. */
    private static int nextMark(char[] text, int from, int end) {
        while (from < end && text[from] > '"') {
            from++;
        }
        return from;
    }

    private @Nullable Chunk strayLine() {
        int lineEnd = window.lineEnd(window.start);
        if (lineEnd == window.end) {
            return null;
        }
        Cells broken = Splitter.strayQuote(line, window.chars, window.start, lineEnd);
        advance(pastReturn(lineEnd) + 1, 1);
        return action -> action.accept(broken);
    }

    private void advance(int cut, int lines) {
        window.start = cut;
        afterReturn = window.chars[cut - 1] == '\r';
        line += lines;
    }

    /** The last character of the line end that starts at {@code i}. */
    private int pastReturn(int i) {
        return window.chars[i] == '\r' && i + 1 < window.end && window.chars[i + 1] == '\n' ? i + 1 : i;
    }

    private int lineEnds(int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            if (TextWindow.isLineEnd(window.chars[i])) {
                i = pastReturn(i);
                count++;
            }
        }
        return count;
    }

    private boolean opensCell(int recordStart, int quote) {
        int i = quote;
        while (i > recordStart && isPadding(window.chars[i - 1])) {
            i--;
        }
        boolean opens = i == recordStart || window.chars[i - 1] == splitter.separator();
        paddedQuotes |= opens && i < quote;
        return opens;
    }

    private int closingQuote(int recordStart, int opening) {
        char[] text = window.chars;
        for (int i = opening + 1; i < window.end; i++) {
            if (text[i] == '"') {
                int next = i + 1;
                while (next < window.end && isPadding(text[next])) {
                    next++;
                }
                if (next == window.end) {
                    break;
                }
                if (text[i + 1] != '"') {
                    paddedQuotes |= next > i + 1;
                    return text[next] == splitter.separator() || TextWindow.isLineEnd(text[next]) ? i : STRAY;
                }
                i++;
            } else if (window.isLive() && TextWindow.isLineEnd(text[i]) && isRow(i + 1, recordStart, opening)) {
                return STRAY;
            }
        }
        return window.isFull() ? STRAY : UNFINISHED;
    }

    /** A live stream cannot wait for a quote that may never come, so a line that looks like a row ends the wait. */
    private boolean isRow(int from, int recordStart, int opening) {
        int to = window.lineEnd(from);
        return to < window.end
                && count('"', from, to) == 0
                && count(splitter.separator(), from, to)
                        >= Math.max(1, count(splitter.separator(), recordStart, opening));
    }

    private int count(char wanted, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += window.chars[i] == wanted ? 1 : 0;
        }
        return count;
    }

    private boolean isPadding(char c) {
        return c <= ' ' && !TextWindow.isLineEnd(c) && c != splitter.separator();
    }
}
