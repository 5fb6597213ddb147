package dev.somata.bench.harness;

import dev.somata.io.Tables;
import dev.somata.table.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Temporary files, which go when the JVM ends. A name that is used again is written over. */
public final class Scratch {
    private static final Path FOLDER = create();

    private Scratch() {}

    public static Path file(String name) {
        return FOLDER.resolve(name);
    }

    public static Path csv(String name, Table table) {
        Path file = file(name + ".csv");
        Tables.write(table, file);
        return file;
    }

    /** Raw doubles, row by row, which every peer's language can read. */
    public static Path doubles(String name, double[][] rows) {
        Path file = file(name + ".f64");
        ByteBuffer bytes = ByteBuffer.allocate(rows[0].length * Double.BYTES).order(ByteOrder.nativeOrder());
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (double[] row : rows) {
                bytes.asDoubleBuffer().put(row);
                out.write(bytes.array());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    private static Path create() {
        try {
            Path folder = Files.createTempDirectory("somata-bench");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder)));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
