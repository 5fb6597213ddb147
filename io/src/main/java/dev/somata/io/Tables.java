package dev.somata.io;

import dev.somata.io.internal.format.TableFiles;
import dev.somata.io.internal.sheet.Settings;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Reads and writes tables. */
public final class Tables {
    private Tables() {}

    /** Reads a file, or all the tables in a folder, working out the format and the dialect. */
    public static Table read(Path file) {
        return reader().read(file);
    }

    /** The default settings for reading, from which others are derived. */
    public static TableReader reader() {
        return new TableReader(new Settings());
    }

    /**
     * Writes Parquet if the name ends in {@code .parquet}, and else CSV in UTF-8, gzipped if it ends in {@code .gz}.
     * A failure leaves an earlier file as it was.
     */
    public static void write(Table table, Path file) {
        write(table, file, Workers.all());
    }

    /** As {@link #write(Table, Path)}, on these threads. */
    public static void write(Table table, Path file, Workers workers) {
        write(new Verbatim(List.of()), table, file, workers);
    }

    /** As {@link #write(Table, Path, Workers)}, with the {@code kept} columns too. */
    public static void write(Verbatim kept, Table table, Path file, Workers workers) {
        TableFiles.write(
                file,
                TableFiles.isParquet(file)
                        ? new ParquetOutput(kept, table)::write
                        : out -> write(kept, table, out, workers));
    }

    /** Writes CSV in UTF-8, then flushes {@code out} and leaves it open. */
    public static void write(Table table, OutputStream out) throws IOException {
        write(table, out, Workers.all());
    }

    /** As {@link #write(Table, OutputStream)}. Each block is asked for once, and only a few are held at a time. */
    public static void write(Table table, OutputStream out, Workers workers) throws IOException {
        write(new Verbatim(List.of()), table, out, workers);
    }

    /** As {@link #write(Table, OutputStream, Workers)}, with the {@code kept} columns too. */
    public static void write(Verbatim kept, Table table, OutputStream out, Workers workers) throws IOException {
        new ParallelWrite(kept, table).write(out, workers);
    }
}
