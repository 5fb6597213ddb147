package dev.somata.cli.frame;

import dev.somata.check.DataException;
import dev.somata.cli.terminal.Page;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;

/** What the user is told when a command ends early, and the exit status. */
record Failure(int status, String message) {
    static final int FAILED = 1;
    static final int BAD_USAGE = 2;

    /** What shells report for a process that Ctrl-C ended. */
    static final int INTERRUPTED = 130;

    static Failure of(Throwable e) {
        if (e instanceof CancellationException || Thread.currentThread().isInterrupted()) {
            return new Failure(INTERRUPTED, "interrupted");
        }
        if (e instanceof IllegalArgumentException) {
            return new Failure(BAD_USAGE, String.valueOf(e.getMessage()));
        }
        if (e instanceof DataException || e instanceof UncheckedIOException) {
            return new Failure(FAILED, String.valueOf(e.getMessage()));
        }
        if (e instanceof OutOfMemoryError) {
            return new Failure(
                    FAILED,
                    "out of memory in a heap of "
                            + Page.bytes(Runtime.getRuntime().maxMemory())
                            + "; use a smaller --grid or fewer columns, or raise the heap, as in JAVA_OPTS=-Xmx8g");
        }
        return new Failure(FAILED, "internal error (" + e + "); please report it with the output of --debug");
    }
}
