package dev.somata.bench.harness;

/** A part of a benchmark needs data that is not here, and is skipped. */
public final class MissingData extends RuntimeException {
    public MissingData(String message) {
        super(message);
    }
}
