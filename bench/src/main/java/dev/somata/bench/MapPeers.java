package dev.somata.bench;

import dev.somata.kernel.KernelChoice;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Runs the other map libraries' scripts in {@code bench/peers} on rows that are handed over as raw doubles. */
final class MapPeers implements AutoCloseable {
    private final Path file;
    private final int columns;

    MapPeers(double[][] rows) throws IOException {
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

    /** The numbers that a script prints when given the rows, their width and these arguments. */
    double[] run(String script, Object... arguments) throws IOException, InterruptedException {
        String program = script.endsWith(".R") ? "Rscript" : System.getenv().getOrDefault("SOMATA_PYTHON", "python3");
        List<String> command = new ArrayList<>(
                List.of(program, Path.of("bench", "peers", script).toString(), file.toString(), "" + columns));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().keySet().removeAll(List.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
        if (KernelChoice.vectorBits() == 256) {
            builder.environment().put("OPENBLAS_CORETYPE", "Haswell");
        }
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(script + " failed");
        }
        return Pattern.compile("\\s+")
                .splitAsStream(printed.strip())
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
    }
}
