package dev.somata.internal.table;

import dev.somata.internal.compute.BlockStore;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** A table's block as bytes, column after column. */
record ColumnsCodec(int width) implements BlockStore.Codec<double[][]> {
    @Override
    public int bytes(double[][] block) {
        return width == 0 ? 0 : Math.multiplyExact(width, block[0].length * Double.BYTES);
    }

    @Override
    public void write(double[][] block, ByteBuffer out) {
        DoubleBuffer cells = out.asDoubleBuffer();
        for (double[] column : block) {
            cells.put(column);
        }
    }

    @Override
    public double[][] read(ByteBuffer in) {
        DoubleBuffer cells = in.asDoubleBuffer();
        double[][] block = new double[width][cells.remaining() / width];
        for (double[] column : block) {
            cells.get(column);
        }
        return block;
    }
}
