package dev.somata.io.internal.cell;

import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Consecutive records that one thread can split by itself, as often as it needs to. */
@FunctionalInterface
public interface Chunk {
    void forEach(Consumer<Cells> action);

    /** Where chunks come from. Not thread-safe. */
    @FunctionalInterface
    interface Supply {
        /** The next chunk, which may take over the memory of a {@code spent} one; null at the end, and ever after. */
        @Nullable
        Chunk next(@Nullable Chunk spent) throws IOException;
    }
}
