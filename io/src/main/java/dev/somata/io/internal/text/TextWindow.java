package dev.somata.io.internal.text;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;

/** The text that has been read and not yet handed on: {@code chars} from {@code start} up to {@code end}. */
public final class TextWindow {
    static final int LONGEST_LINE = 32_000_000;
    static final int CHUNK = 1 << 17;

    char[] chars = new char[0];
    int start;
    int end;

    private final Reader reader;
    private final boolean live;
    private boolean ended;

    /** A {@code live} reader is waited on for one more line at most. */
    public TextWindow(Reader reader, boolean live) {
        this.reader = reader;
        this.live = live;
    }

    public static TextWindow of(String text) {
        return new TextWindow(new StringReader(text), true);
    }

    public boolean isLive() {
        return live;
    }

    /** Whether {@link #readMore} would refuse, at the end of the text or at the limit of a line. */
    boolean isFull() {
        return ended || end - start > LONGEST_LINE;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Reads on, unless the window {@link #isFull}. The last line is given a line end if it has none. */
    public boolean readMore() throws IOException {
        if (isFull()) {
            return false;
        }
        int held = end - start;
        int wanted = Math.min(LONGEST_LINE + 1, Math.max(CHUNK, 2 * held));
        char[] moved = chars.length > wanted ? chars : new char[wanted + 1];
        System.arraycopy(chars, start, moved, 0, held);
        chars = moved;
        start = 0;
        end = held;
        while (end < wanted) {
            int count = reader.read(chars, end, wanted - end);
            if (count < 0) {
                ended = true;
                if (end > 0 && !isLineEnd(chars[end - 1])) {
                    chars[end++] = '\n';
                }
                break;
            }
            end += count;
            if (live && lineEnd(end - count) < end) {
                break;
            }
        }
        return true;
    }

    /** The first line end at or after {@code from}, or else {@code end}. */
    int lineEnd(int from) {
        while (from < end && !isLineEnd(chars[from])) {
            from++;
        }
        return from;
    }

    /** The lines that are complete, after dropping a byte-order mark. */
    public String wholeLines() {
        if (start < end && chars[start] == 0xfeff) {
            start++;
        }
        int last = end;
        while (last > start && !isLineEnd(chars[last - 1])) {
            last--;
        }
        return new String(chars, start, last - start);
    }

    static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }
}
