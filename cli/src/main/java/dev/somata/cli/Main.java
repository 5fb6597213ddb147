package dev.somata.cli;

import dev.somata.cli.terminal.Streams;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The process around {@link Somata}: its streams, its signals and its exit status. */
public final class Main {
    /** How long an interrupted command gets to remove its half-written files. It may be stuck waiting for input. */
    private static final long GRACE_MILLIS = 1500;

    private Main() {}

    public static void main(String[] args) {
        VectorModule.offer();
        int status = run(args);
        // Returning is 10 ms quicker than System.exit, which starts the JDK's logging.
        if (status != 0) {
            System.exit(status);
        }
    }

    static int run(String[] args) {
        System.setProperty("java.awt.headless", "true");
        // Unlike System.out, a plain stream reports a closed pipe or a full disk.
        Streams streams = new Streams(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                isTerminal());
        CountDownLatch finished = new CountDownLatch(1);
        Thread command = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(command, finished, streams)));
        try {
            return Somata.run(streams, args);
        } finally {
            finished.countDown();
        }
    }

    /** Java cannot ask this of standard error, so the launcher does. Versions 22 to 24 always claim a console. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        String said = System.getProperty("somata.terminal");
        int version = Runtime.version().feature();
        return said != null ? Boolean.parseBoolean(said) : (version < 22 || version > 24) && System.console() != null;
    }

    private static void interrupt(Thread command, CountDownLatch finished, Streams streams) {
        if (finished.getCount() == 0) {
            return;
        }
        command.interrupt();
        try {
            if (!finished.await(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                streams.say("interrupted");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
