package dev.somata.bench;

import dev.somata.kernel.KernelChoice;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the other libraries' scripts in {@code bench/peers}. An instance hands them rows, as a file of raw doubles. */
final class Peers implements AutoCloseable {
    private final Path file;
    private final int columns;

    Peers(double[][] rows) throws IOException {
        this.file = Files.createTempFile("somata-rows", ".f64");
        this.columns = rows[0].length;
        ByteBuffer bytes = ByteBuffer.allocate(columns * Double.BYTES).order(ByteOrder.nativeOrder());
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (double[] row : rows) {
                bytes.asDoubleBuffer().put(row);
                out.write(bytes.array());
            }
        }
    }

    Path file() {
        return file;
    }

    /** The numbers that a script prints when given the rows, their width and these arguments. */
    double[] run(String script, Object... arguments) {
        return script(
                script,
                Stream.concat(Stream.of(file, columns), Arrays.stream(arguments))
                        .toArray());
    }

    /** The numbers that a script prints. */
    static double[] script(String script, Object... arguments) {
        String program = script.endsWith(".R") ? "Rscript" : System.getenv().getOrDefault("SOMATA_PYTHON", "python3");
        String printed =
                command(Stream.concat(Stream.of(program, Path.of("bench", "peers", script)), Arrays.stream(arguments))
                        .toArray());
        return Pattern.compile("\\s+")
                .splitAsStream(printed.strip())
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** What a command prints. OpenBLAS is left to pick its best kernels, unless ours are held to AVX2. */
    static String command(Object... words) {
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(words).map(String::valueOf).toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().keySet().removeAll(List.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
        if (KernelChoice.vectorBits() == 256) {
            builder.environment().put("OPENBLAS_CORETYPE", "Haswell");
        }
        try {
            Process process = builder.start();
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(builder.command() + " failed");
            }
            return printed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
    }
}
