package dev.somata.io.internal.binary;

import dev.somata.internal.compute.Source;
import dev.somata.internal.format.Npy;
import dev.somata.internal.table.Attributes;
import dev.somata.internal.table.Blocks;
import dev.somata.internal.table.TableBuilder;
import dev.somata.io.internal.cell.Cells;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A NumPy array whose first dimension is the rows. A matrix has columns {@code x1}, {@code x2}; a stack of grids {@code x_0_0}, {@code x_0_1}. */
final class NpyArray implements TypedRows {
    private static final int BUFFER = 1 << 16;

    private final InputStream in;
    private final long rows;
    private final List<Long> sides;
    private final int width;
    private final int size;
    private final ToDoubleFunction<ByteBuffer> decoder;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER).limit(0);

    /** An array stored column by column has to be read whole, as one long column, before it has any row. */
    private final @Nullable Table stacked;

    private final double[][] columnBlocks;
    private long taken;

    NpyArray(InputStream in) throws IOException {
        Npy.Header header = Npy.readHeader(in);
        List<Long> shape = header.shape();
        if (shape.isEmpty()) {
            throw new IOException("it holds one number, not an array");
        }
        this.sides = shape.subList(1, shape.size());
        double columns = sides.stream().mapToDouble(side -> (double) side).reduce(1, (a, b) -> a * b);
        if (columns == 0 || columns > Cells.MOST) {
            throw new IOException(columns == 0 ? "its array has no columns" : Cells.TOO_MANY);
        }
        this.in = in;
        this.rows = shape.get(0);
        this.width = (int) columns;
        this.decoder = NumberTypes.decoder(header.type());
        this.size = Integer.parseInt(header.type().substring(2));
        this.columnBlocks = new double[width][];
        buffer.order(header.type().startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        this.stacked = header.columnMajor() && width > 1 ? readStacked() : null;
    }

    @Override
    public List<Column> columns() {
        if (sides.size() < 2) {
            return Table.numbered("x", width).stream().map(Column::numbers).toList();
        }
        List<String> names = List.of("x");
        for (long side : sides) {
            names = names.stream()
                    .flatMap(name -> LongStream.range(0, side).mapToObj(i -> name + "_" + i))
                    .toList();
        }
        Map<String, String> field = Attributes.field("x");
        return names.stream().map(name -> Column.numbers(name).with(field)).toList();
    }

    @Override
    public boolean next(double[] row, @Nullable String[] texts) throws IOException {
        if (taken == rows) {
            return false;
        }
        for (int c = 0; c < width; c++) {
            row[c] = stacked == null ? nextNumber() : stackedCell(stacked, c);
        }
        taken++;
        return true;
    }

    private double stackedCell(Table all, int column) {
        // Stored by column, the first index changes fastest.
        long stored = 0;
        for (int d = sides.size() - 1, left = column; d >= 0; left = (int) (left / sides.get(d--))) {
            stored = stored * sides.get(d) + left % sides.get(d);
        }
        long place = stored * rows + taken;
        int within = (int) (place % Source.BLOCK_ROWS);
        if (taken == 0 || within == 0) {
            columnBlocks[column] = Blocks.of(all).block((int) (place / Source.BLOCK_ROWS))[0];
        }
        return columnBlocks[column][within];
    }

    private Table readStacked() throws IOException {
        TableBuilder all = new TableBuilder(1);
        double[] cell = new double[1];
        for (int c = 0; c < width; c++) {
            Workers.stopIfInterrupted();
            for (long r = 0; r < rows; r++) {
                cell[0] = nextNumber();
                all.add(cell);
            }
        }
        return all.build("", List.of(Column.numbers("")));
    }

    private double nextNumber() throws IOException {
        if (buffer.remaining() < size) {
            buffer.clear().limit(in.readNBytes(buffer.array(), 0, BUFFER));
            if (buffer.remaining() < size) {
                throw new EOFException();
            }
        }
        return decoder.applyAsDouble(buffer);
    }
}
