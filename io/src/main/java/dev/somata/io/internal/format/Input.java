package dev.somata.io.internal.format;

import dev.somata.check.DataException;
import dev.somata.io.internal.binary.BinaryFile;
import dev.somata.io.internal.binary.BinaryFormat;
import dev.somata.io.internal.cell.Cells;
import dev.somata.io.internal.cell.Numerals;
import dev.somata.io.internal.cell.Records;
import dev.somata.io.internal.row.ParallelRead;
import dev.somata.io.internal.row.TypedRead;
import dev.somata.io.internal.sheet.HeaderSearch;
import dev.somata.io.internal.sheet.Settings;
import dev.somata.io.internal.sheet.Sheet;
import dev.somata.io.internal.text.Encodings;
import dev.somata.io.internal.text.SeparatorSearch;
import dev.somata.io.internal.text.Splitter;
import dev.somata.io.internal.text.TextWindow;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Bytes that hold a table. The format is told by the first bytes where it can be, and otherwise by the name. */
public final class Input {
    private static final int BUFFER = 1 << 16;
    private static final int START_JUDGED = 512;
    private static final int LINES_JUDGED = 3;
    private static final Map<String, String> FOREIGN = Map.of(
            "\u00d0\u00cf\u0011\u00e0", "an old or password-protected Excel workbook",
            "%PDF-", "a PDF document",
            "SQLite format 3", "an SQLite database",
            "BZh91AY", "compressed with bzip2",
            "\u00fd7zXZ", "compressed with xz",
            "(\u00b5/\u00fd", "compressed with zstd");

    private final String name;
    private final Settings settings;
    private BufferedInputStream in;
    private @Nullable Path file;

    public Input(InputStream bytes, String name, Settings settings) throws IOException {
        this(bytes, null, name, settings);
    }

    /** The bytes of a file, which a binary format may also read out of order. */
    public Input(InputStream bytes, Path file, Settings settings) throws IOException {
        this(bytes, Files.isRegularFile(file) ? file : null, file.toString(), settings);
    }

    private Input(InputStream bytes, @Nullable Path file, String name, Settings settings) throws IOException {
        this.file = file;
        this.name = name;
        this.settings = settings;
        this.in = new BufferedInputStream(bytes, BUFFER);
        if (startsWith("\u001f\u008b")) {
            this.file = null;
            // The JDK's own class takes a file that is cut in a later member's header for a whole one.
            in = new BufferedInputStream(
                    GzipCompressorInputStream.builder()
                            .setInputStream(in)
                            .setDecompressConcatenated(true)
                            .get(),
                    BUFFER);
        }
    }

    /** A step of reading, whose failures {@link #attempt} words. */
    @FunctionalInterface
    public interface Step<T extends @Nullable Object> {
        T run() throws IOException;
    }

    public static <T extends @Nullable Object> T attempt(Object name, Step<T> step) {
        try {
            return step.run();
        } catch (IOException e) {
            Workers.stopIfInterrupted();
            throw DataException.cannot("read", name, worded(e));
        } catch (UncheckedIOException e) {
            return attempt(name, () -> {
                throw Objects.requireNonNull(e.getCause());
            });
        }
    }

    private static IOException worded(IOException e) {
        if (e instanceof CharacterCodingException) {
            return new IOException(
                    "its start suggests an encoding that a later letter does not fit; save it as UTF-8, or name its code page"
                            + " with encoding(), such as windows-1252 for Excel's Western files",
                    e);
        }
        return e instanceof EOFException ? new IOException("it is cut short", e) : e;
    }

    public Table read(Runnable advanced) throws IOException {
        try (BinaryFile binary = binary()) {
            if (binary != null) {
                return TypedRead.read(binary, name, settings, advanced);
            }
        }
        if (isSparse()) {
            return new SparseText(in, name).read(settings, advanced);
        }
        return ParallelRead.read(open(false), settings, advanced);
    }

    /** A {@code live} sheet never waits for more than the next line. */
    public Sheet open(boolean live) throws IOException {
        BinaryFile binary = binary();
        if (binary != null) {
            return TypedRead.open(binary, name);
        }
        if (SparseText.ENDINGS.contains(TableFiles.ending(name))) {
            throw new IOException("sparse rows cannot be read one by one");
        }
        if (startsWith("PK\u0003\u0004")) {
            return Workbook.open(in, name, settings);
        }
        for (Map.Entry<String, String> format : FOREIGN.entrySet()) {
            if (startsWith(format.getKey())) {
                throw new IOException("it is " + format.getValue() + "; save it as CSV or xlsx");
            }
        }
        TextWindow text = text(live);
        String lines = firstLines(text);
        for (TextFormat format : TextFormat.ALL) {
            if (format.sign().shows(TableFiles.ending(name), lines)) {
                return format.opener().open(text, name, settings);
            }
        }
        char separator = settings.separator != null ? settings.separator : SeparatorSearch.find(lines);
        Records records = Splitter.on(separator).records(text);
        List<Cells> head = live ? records.headWithoutWaiting() : records.head();
        char mark = Objects.requireNonNullElse(settings.decimal, Numerals.NO_MARK);
        if (!head.isEmpty() && Eurostat.isHeader(head.get(0))) {
            settings.progress.notice(
                    name + " is laid out as Eurostat's tables are; left out any flags after its values");
            records = records.map(Eurostat::withoutFlags);
            head = live ? records.headWithoutWaiting() : records.head();
        }
        return HeaderSearch.open(name, records, head, separator, mark, settings);
    }

    private TextWindow text(boolean live) throws IOException {
        if (settings.encoding != null) {
            return new TextWindow(new InputStreamReader(in, settings.encoding), live);
        }
        Charset encoding = Encodings.detect(peek(live ? Math.min(in.available(), Encodings.SAMPLE) : Encodings.SAMPLE));
        if (!encoding.name().contains("UTF")) {
            settings.progress.notice(name + " is not UTF-8, and was read as " + encoding
                    + "; if its letters look wrong, use encoding()");
        }
        // Unlike the encoding, its decoder reports the bytes that do not belong.
        return new TextWindow(new InputStreamReader(in, encoding.newDecoder()), live);
    }

    private byte[] peek(int count) throws IOException {
        in.mark(count);
        byte[] start = in.readNBytes(count);
        in.reset();
        return start;
    }

    /** The first lines of a text, which uses up the input. */
    public String top() throws IOException {
        return firstLines(text(false));
    }

    private static String firstLines(TextWindow text) throws IOException {
        String lines = "";
        while (!(text.isLive()
                        ? SeparatorSearch.showsTable(lines)
                        : lines.lines().limit(LINES_JUDGED).count() == LINES_JUDGED)
                && text.readMore()) {
            lines = text.wholeLines();
        }
        String start = lines.substring(0, Math.min(lines.length(), 1000));
        if (10 * start.chars().filter(c -> c < '\t' || (c > '\r' && c < ' ')).count() > start.length() + 10) {
            throw new IOException(
                    "it is a binary file of an unknown kind, not a table in any format that Somata reads; if it is text, save it as UTF-8");
        }
        if (start.stripLeading().matches("(?si)(<\\?xml|<!doctype|<html|\\[?\\s*\\{\\s*\").*")) {
            throw new IOException("it is JSON, XML or HTML; save it as CSV");
        }
        return lines;
    }

    private boolean isSparse() throws IOException {
        return SparseText.holds(TableFiles.ending(name), new String(peek(START_JUDGED), StandardCharsets.ISO_8859_1));
    }

    private @Nullable BinaryFile binary() throws IOException {
        for (BinaryFormat format : BinaryFormat.ALL) {
            for (String start : format.starts()) {
                if (startsWith(start)) {
                    return new BinaryFile(format, in, file, name, settings);
                }
            }
        }
        return null;
    }

    /** Stops at the first byte that differs, so as not to wait on a live stream. */
    private boolean startsWith(String magic) throws IOException {
        in.mark(magic.length());
        int same = 0;
        while (same < magic.length() && in.read() == magic.charAt(same)) {
            same++;
        }
        in.reset();
        return same == magic.length();
    }
}
