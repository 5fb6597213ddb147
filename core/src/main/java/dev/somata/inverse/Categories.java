package dev.somata.inverse;

import dev.somata.encoder.Coding;
import dev.somata.encoder.Curve;
import dev.somata.encoder.Encoder;
import java.util.stream.Stream;

/** What an encoder shows of the columns whose cells cannot take just any value. */
public final class Categories {
    private Categories() {}

    /** The cells that a column of levels or whole-number codes can hold; none for a column of numbers. */
    public static double[] of(Encoder encoder, int column) {
        return curves(encoder, column)
                .filter(Curve.Level.class::isInstance)
                .mapToDouble(curve -> ((Curve.Level) curve).value())
                .distinct()
                .toArray();
    }

    /** Whether some dimension says that this column has a gap. */
    public static boolean includeGap(Encoder encoder, int column) {
        return curves(encoder, column).anyMatch(Curve.Gap.class::isInstance);
    }

    private static Stream<Curve> curves(Encoder encoder, int column) {
        return encoder.codings().stream()
                .filter(coding -> coding.column() == column)
                .map(Coding::curve);
    }
}
