package dev.somata.io;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * Bytes as text. The encoding is asked of the detector where ASCII first ends, because only there does it show, and
 * that may be a million rows into a file.
 */
final class DecodedText extends Reader {
    private static final int SAMPLE = 1 << 16;

    private final BufferedInputStream in;
    private final boolean live;
    private final Consumer<Charset> listener;
    private final byte[] bytes = new byte[SAMPLE];
    private final CharsetDecoder ascii = StandardCharsets.US_ASCII.newDecoder();
    private @Nullable Reader decoder;

    /** A {@code live} stream is never waited on for a larger sample. The listener hears which encoding was chosen. */
    DecodedText(BufferedInputStream in, boolean live, Consumer<Charset> listener) {
        this.listener = listener;
        this.in = in;
        this.live = live;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (decoder != null) {
            return decoder.read(into, offset, length);
        }
        in.mark(2 * SAMPLE);
        int count = in.read(bytes, 0, Math.min(length, SAMPLE));
        if (count < 0
                || !ascii.decode(ByteBuffer.wrap(bytes, 0, count), CharBuffer.wrap(into, offset, length), false)
                        .isError()) {
            return count;
        }
        in.reset();
        byte[] sample = in.readNBytes(live ? Math.min(2 * SAMPLE, in.available()) : 2 * SAMPLE);
        in.reset();
        String encoding = Objects.requireNonNullElse(
                UniversalDetector.detectCharset(new ByteArrayInputStream(sample)), "windows-1252");
        if (!Charset.isSupported(encoding)) {
            throw new IOException("it seems to be encoded in " + encoding + "; save it as UTF-8");
        }
        listener.accept(Charset.forName(encoding));
        decoder = new InputStreamReader(in, Charset.forName(encoding));
        return decoder.read(into, offset, length);
    }

    /** The stream belongs to whoever opened it. */
    @Override
    public void close() {}
}
