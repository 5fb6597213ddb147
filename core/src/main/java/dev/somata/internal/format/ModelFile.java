package dev.somata.internal.format;

import dev.somata.check.DataException;
import dev.somata.internal.check.Require;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * The {@code .som} file: a zip of {@code model.json} and one {@code .npy} entry for each array, which the JSON names as
 * <code>{"npy": "map.prototypes.npy"}</code>. Equal models give equal bytes.
 */
public final class ModelFile {
    /** The format that this release writes. */
    public static final int VERSION = 2;

    /** The most that a model's entries may unpack to. */
    private static final long LARGEST_BYTES = 2_000_000_000;

    private static final long LARGEST_JSON_BYTES = 256_000_000;
    private static final String JSON = "model.json";
    private static final String LINK = "npy";
    private static final LocalDateTime NO_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

    private ModelFile() {}

    /** Writes atomically. A model that holds a number which is not finite is refused. */
    public static void write(Path file, Node model) {
        Map<String, NumberArray> arrays = new LinkedHashMap<>();
        Node json = (Node) detach(
                new Node().put("format", "somata").put("version", VERSION).putAll(model), "", arrays);
        byte[] text = json.toString().getBytes(StandardCharsets.UTF_8);
        long bytes = arrays.values().stream()
                .mapToLong(array -> (long) array.values().length * Double.BYTES)
                .sum();
        requireWithinLimits(file, text.length, text.length + bytes);
        AtomicFile.write(file, out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                store(zip, JSON, text.length, entry -> entry.write(text));
                for (Map.Entry<String, NumberArray> array : arrays.entrySet()) {
                    store(
                            zip,
                            array.getKey(),
                            Npy.bytes(array.getValue()),
                            entry -> Npy.write(array.getValue(), entry));
                }
            }
        });
    }

    /** Reads a file and builds its model. Whatever {@code build} throws is reported as damage, but for a DataException. */
    public static <T> T read(Path file, Function<Node, T> build) {
        try (ZipFile zip = open(file)) {
            long bytes = zip.stream()
                    .mapToLong(entry -> Math.min(Math.max(0, entry.getSize()), LARGEST_BYTES + 1))
                    .sum();
            requireWithinLimits(file, entry(zip, JSON).getSize(), bytes);
            Require.memory(3.0 * bytes, "opening " + file, "give java more with -Xmx");
            Node json = Json.parse(load(zip, JSON, (in, size) -> in.readNBytes(Math.toIntExact(size))));
            if (json.integer("version") > VERSION) {
                throw new DataException(file + " has format version " + json.integer("version")
                        + ", and this Somata reads up to " + VERSION + "; upgrade Somata");
            }
            Node contents = (Node) attach(json, zip, new HashSet<>());
            return build.apply(json.integer("version") == 1 ? Version1.migrated(contents) : contents);
        } catch (DataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), "")
                    .lines()
                    .findFirst()
                    .map(line -> " (" + line + ")")
                    .orElse("");
            throw new DataException(file + " is damaged or is not a Somata model" + cause, e);
        }
    }

    /** The JSON at the start of these bytes, if they are a model file's. */
    public static Optional<String> json(InputStream bytes) {
        try (ZipInputStream zip = new ZipInputStream(bytes)) {
            ZipEntry first = zip.getNextEntry();
            return first != null && first.getName().equals(JSON)
                    ? Optional.of(new String(zip.readNBytes((int) LARGEST_JSON_BYTES), StandardCharsets.UTF_8))
                    : Optional.empty();
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Whether a model's {@link #json} holds the state of a learner. */
    public static boolean isCheckpoint(String json) {
        return json.contains("\"learner\": {");
    }

    private static ZipFile open(Path file) throws IOException {
        try {
            return new ZipFile(file.toFile());
        } catch (ZipException | EOFException e) {
            throw e;
        } catch (IOException e) {
            throw DataException.cannot("read", file, e);
        }
    }

    private static void requireWithinLimits(Path file, long jsonBytes, long bytes) {
        if (jsonBytes > LARGEST_JSON_BYTES || bytes > LARGEST_BYTES) {
            throw new DataException(file + " is past the limit for a model: 2 GB unpacked, of which 256 MB is JSON");
        }
    }

    /** A copy of {@code value} in which each array has moved to {@code arrays} and left a link behind. */
    private static Object detach(Object value, String path, Map<String, NumberArray> arrays) {
        String prefix = path.isEmpty() ? "" : path + ".";
        if (value instanceof Node node) {
            Node copy = new Node();
            node.entries().forEach((key, child) -> copy.set(key, detach(child, prefix + key, arrays)));
            return copy;
        }
        if (value instanceof List<?> list) {
            return IntStream.range(0, list.size())
                    .mapToObj(i -> detach(list.get(i), prefix + i, arrays))
                    .toList();
        }
        if (!isFinite(value)) {
            throw new DataException("the model was not saved, because its " + path + " is not finite");
        }
        if (value instanceof NumberArray array) {
            arrays.put(prefix + LINK, array);
            return new Node().put(LINK, prefix + LINK);
        }
        return value;
    }

    /** The reverse of {@link #detach}. An entry may be linked once, so that the limit on size holds in memory too. */
    private static Object attach(Object value, ZipFile zip, Set<String> linked) throws IOException {
        if (value instanceof Node node && node.has(LINK)) {
            Require.that(linked.add(node.text(LINK)), node.text(LINK) + " is used twice");
            return attach(load(zip, node.text(LINK), Npy::read), zip, linked);
        }
        if (value instanceof Node node) {
            Node copy = new Node();
            for (Map.Entry<String, Object> child : node.entries().entrySet()) {
                copy.set(child.getKey(), attach(child.getValue(), zip, linked));
            }
            return copy;
        }
        if (value instanceof List<?> list) {
            List<Object> copy = new ArrayList<>();
            for (Object child : list) {
                copy.add(attach(child, zip, linked));
            }
            return copy;
        }
        Require.that(isFinite(value), "a number is not finite");
        return value;
    }

    private static boolean isFinite(Object value) {
        return value instanceof NumberArray array
                ? array.isFinite()
                : !(value instanceof Number number) || Double.isFinite(number.doubleValue());
    }

    /** An entry that is not compressed states its checksum first, so its content is made twice. */
    private static void store(ZipOutputStream zip, String name, long size, AtomicFile.Content content)
            throws IOException {
        CRC32 checksum = new CRC32();
        content.writeTo(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setTimeLocal(NO_TIME);
        entry.setSize(size);
        entry.setCrc(checksum.getValue());
        zip.putNextEntry(entry);
        content.writeTo(zip);
    }

    private interface Parser<T> {
        T parse(InputStream in, long size) throws IOException;
    }

    private static <T> T load(ZipFile zip, String name, Parser<T> parser) throws IOException {
        ZipEntry entry = entry(zip, name);
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            T content = parser.parse(in, entry.getSize());
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException(name + " fails its checksum");
            }
            return content;
        }
    }

    private static ZipEntry entry(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException("it has no " + name);
        }
        return entry;
    }
}
