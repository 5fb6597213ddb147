package dev.somata.internal.check;

import dev.somata.check.DataException;
import java.util.Locale;

/** Checks on settings, made where the setting is given. */
public final class Require {
    private Require() {}

    public static double positive(String name, double value) {
        if (!(value > 0 && value < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException(name + " must be a positive number, not " + value);
        }
        return value;
    }

    public static int positive(String name, int value) {
        if (value <= 0) {
            throw new IllegalArgumentException(name + " must be at least 1, not " + value);
        }
        return value;
    }

    public static double notNegative(String name, double value) {
        if (!(value >= 0 && value < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException(name + " must be zero or a positive number, not " + value);
        }
        return value;
    }

    /** Both ends are allowed. */
    public static int within(String name, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(name + " must be from " + least + " to " + most + ", not " + value);
        }
        return value;
    }

    public static void that(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    /** Refuses a job, before it starts, that would need more than the heap can give. */
    public static void memory(double bytes, String job, String wayOut) {
        double heap = (double) Runtime.getRuntime().maxMemory();
        if (bytes > 0.8 * heap) {
            throw new DataException(
                    job + " needs about " + size(bytes) + " of memory, and the heap is " + size(heap) + "; " + wayOut);
        }
    }

    private static String size(double bytes) {
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.0f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }
}
