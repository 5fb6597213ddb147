package dev.somata.spark.cluster;

import dev.somata.internal.compute.Runner;
import dev.somata.internal.compute.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The core's code or statistics on their way between driver and executors. Each source on the cluster that the code
 * reads is left out and noted, and when the payload is opened, the task's own shard of that source takes its place. So a
 * view of a table works on an executor just as it does on one machine.
 */
final class Payload {
    private record Slot(int number, long rows) implements Serializable {}

    private final List<Shards<?>> sources = new ArrayList<>();
    private final byte[] bytes;

    Payload(Object content) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Packer(buffer)) {
            out.writeObject(content);
        } catch (NotSerializableException e) {
            throw new IllegalArgumentException(e.getMessage() + " must be Serializable to run on Spark", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.bytes = buffer.toByteArray();
    }

    byte[] bytes() {
        return bytes;
    }

    /** The sources that the content reads, in the order in which {@link #open} wants their shards. */
    List<Shards<?>> sources() {
        return sources;
    }

    /** The content, which must be what the caller packed. Without shards, it must not read any block. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T open(byte[] bytes, List<Shard<?>> shards) {
        try (ObjectInputStream in = new Unpacker(bytes, shards)) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the driver and the executors must have the same Somata jar", e);
        }
    }

    private final class Packer extends ObjectOutputStream {
        Packer(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            if (object instanceof Shards<?> source) {
                sources.add(source);
                return new Slot(sources.size() - 1, source.rows());
            }
            return object instanceof ClusterRunner ? Runner.HERE : object;
        }
    }

    private static final class Unpacker extends ObjectInputStream {
        private final List<Shard<?>> shards;

        Unpacker(byte[] bytes, List<Shard<?>> shards) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.shards = shards;
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object object) {
            return object instanceof Slot slot
                    ? Source.of(slot.rows(), index -> shards.get(slot.number()).block(index))
                    : object;
        }
    }
}
