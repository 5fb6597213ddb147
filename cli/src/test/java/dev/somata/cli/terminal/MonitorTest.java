package dev.somata.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class MonitorTest {
    private static String shown(boolean terminal, boolean quiet) throws InterruptedException {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Monitor monitor = new Monitor(
                new Streams(
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        new PrintStream(err, true, StandardCharsets.UTF_8),
                        terminal),
                quiet);
        monitor.advanced("map", 1, 2);
        for (int waits = terminal && !quiet ? 1000 : 25;
                waits > 0 && !err.toString(StandardCharsets.UTF_8).contains("%");
                waits--) {
            Thread.sleep(10);
        }
        monitor.close();
        return err.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aBarIsDrawnAndThenErasedOnATerminal() throws InterruptedException {
        assertThat(shown(true, false))
                .contains("map [" + "#".repeat(15) + "-".repeat(15) + "] 50%")
                .endsWith(Streams.ERASE);
    }

    @Test
    void noBarGoesToAFileOrToAQuietRun() throws InterruptedException {
        assertThat(shown(false, false)).isEmpty();
        assertThat(shown(true, true)).isEmpty();
    }
}
