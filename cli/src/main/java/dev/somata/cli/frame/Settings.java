package dev.somata.cli.frame;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Hands an immutable trainer the options that were given, and leaves the others open. */
public final class Settings<T> {
    private T trainer;

    public Settings(T trainer) {
        this.trainer = trainer;
    }

    /** Applies {@code setter} unless the option's value is null. */
    public <V> Settings<T> given(@Nullable V value, BiFunction<T, V, T> setter) {
        if (value != null) {
            trainer = setter.apply(trainer, value);
        }
        return this;
    }

    public T get() {
        return trainer;
    }
}
