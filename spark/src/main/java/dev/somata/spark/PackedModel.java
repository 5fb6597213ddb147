package dev.somata.spark;

import dev.somata.Model;
import dev.somata.check.DataException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A model as the bytes of its {@code .som} file, which is how it travels. Each process opens it once. Thread-safe. */
final class PackedModel implements Serializable {
    private final byte[] bytes;
    private transient @Nullable Model model;

    @FunctionalInterface
    private interface FileWork<T> {
        T with(Path file) throws IOException;
    }

    PackedModel(byte[] bytes) {
        this.bytes = bytes;
    }

    PackedModel(Model model) {
        this(PackedModel.<byte[]>inTemporaryFile(file -> {
            model.save(file);
            return Files.readAllBytes(file);
        }));
        this.model = model;
    }

    byte[] bytes() {
        return bytes;
    }

    synchronized Model model() {
        if (model == null) {
            model = inTemporaryFile(file -> Model.load(Files.write(file, bytes)));
        }
        return model;
    }

    private static <T> T inTemporaryFile(FileWork<T> work) {
        try {
            Path file = Files.createTempFile("somata", ".som");
            try {
                return work.with(file);
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw DataException.cannot("write", "a model in " + System.getProperty("java.io.tmpdir"), e);
        }
    }
}
