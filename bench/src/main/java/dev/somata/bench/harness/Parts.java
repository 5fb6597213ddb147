package dev.somata.bench.harness;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The named parts of a benchmark. Its arguments pick among them, and with none, all run. */
public final class Parts {
    private final Map<String, Runnable> parts = new LinkedHashMap<>();

    public Parts add(String name, Runnable part) {
        parts.put(name, part);
        return this;
    }

    /** A part for each of these, named by its {@code toString}. */
    public <T> Parts addEach(List<T> subjects, Consumer<T> part) {
        subjects.forEach(subject -> add(subject.toString(), () -> part.accept(subject)));
        return this;
    }

    public void run(String... arguments) {
        Collection<String> chosen = arguments.length > 0 ? List.of(arguments) : parts.keySet();
        if (!parts.keySet().containsAll(chosen)) {
            refuse("the parts are " + String.join(", ", parts.keySet()));
        }
        for (String name : chosen) {
            try {
                Objects.requireNonNull(parts.get(name)).run();
            } catch (MissingData e) {
                System.err.println("bench: skipped " + name + ", because " + e.getMessage());
            }
        }
    }

    /** Ends the run for bad usage. */
    public static void refuse(String advice) {
        System.err.println("bench: " + advice);
        System.exit(2);
    }
}
