package dev.somata.internal.sequence;

import dev.somata.internal.check.Require;
import dev.somata.map.OnlineMap;
import dev.somata.sequence.Memory;
import java.util.Arrays;

/**
 * The row that a merge map meets: the input, and then the contexts that the last winner left. Each part is scaled by the
 * root of its weight, so that the merged distance is a plain one and the online kernels serve as they are. Not thread-safe.
 */
public final class Context {
    private final int inputs;
    private final float inputScale;
    private final float contextScale;
    private final float beta;
    private final float[] row;

    public Context(Memory memory, int inputs) {
        this.inputs = inputs;
        this.inputScale = (float) inputScale(memory);
        this.contextScale = (float) contextScale(memory);
        this.beta = (float) memory.beta();
        this.row = new float[inputs * (Require.positive("depth", memory.depth()) + 1)];
    }

    public static double inputScale(Memory memory) {
        return Math.sqrt(1 - memory.alpha());
    }

    public static double contextScale(Memory memory) {
        return Math.sqrt(memory.alpha() / memory.depth());
    }

    /** Starts a sequence. */
    void reset() {
        Arrays.fill(row, 0);
    }

    /** The merged row, in an array that is reused, for the input that starts at {@code offset}. */
    public float[] with(float[] input, int offset) {
        for (int d = 0; d < inputs; d++) {
            row[d] = inputScale * input[offset + d];
        }
        return row;
    }

    /** Takes the next step's contexts from this step's winner. */
    public void follow(OnlineMap map, int winner) {
        float fromInput = (1 - beta) * contextScale / inputScale;
        for (int d = inputs; d < row.length; d++) {
            row[d] = beta * map.get(winner, d) + (d < 2 * inputs ? fromInput : 1 - beta) * map.get(winner, d - inputs);
        }
    }

    /** Writes the contexts, unscaled. */
    void write(double[] out, int offset) {
        for (int d = inputs; d < row.length; d++) {
            out[offset + d - inputs] = row[d] / (double) contextScale;
        }
    }

    void set(Context other) {
        System.arraycopy(other.row, 0, row, 0, row.length);
    }
}
