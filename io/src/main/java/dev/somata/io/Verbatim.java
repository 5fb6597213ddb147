package dev.somata.io;

import dev.somata.run.BlockStore;
import dev.somata.run.Source;
import dev.somata.table.Table;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Cells as they were written, collected beside a table by {@link TableReader#copying}: one for each of the table's rows
 * and each column asked for. A block is {@code block[column][row]}. Unlike a text column's levels, the cells move to a
 * temporary file if they outgrow the heap. Use one for one read; once that is over, it is thread-safe.
 */
public final class Verbatim implements Source<String[][]> {

    private final BlockStore<byte[]> store = new BlockStore<>(new Bytes());
    private ByteBuffer open = ByteBuffer.allocate(BLOCK_ROWS);
    private List<String> names;
    private boolean allColumns;
    private long rows;

    /** The columns must be in the file. They may be in the table as well, as numbers or text. */
    public Verbatim(List<String> columns) {
        this.names = List.copyOf(columns);
    }

    /** Collects every column of the file, in its order. */
    public static Verbatim ofAllColumns() {
        Verbatim all = new Verbatim(List.of());
        all.allColumns = true;
        return all;
    }

    /** The columns' names, as the file spells them. */
    public List<String> names() {
        return names;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public String[][] block(int index) {
        byte[] bytes = index < rows / BLOCK_ROWS ? store.get(index) : open.array();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        String[][] block = new String[names.size()][rowsIn(index)];
        for (int r = 0; r < rowsIn(index); r++) {
            for (String[] column : block) {
                int length = in.getInt();
                column[r] = new String(bytes, in.position(), length, StandardCharsets.UTF_8);
                in.position(in.position() + length);
            }
        }
        return block;
    }

    /** Where the columns are in a file with this {@code header}. */
    int[] locate(Table header) {
        List<String> wanted = allColumns && rows == 0 ? header.names() : names;
        int[] columns = wanted.stream().mapToInt(header::indexOf).toArray();
        if (rows == 0) {
            names = Arrays.stream(columns)
                    .mapToObj(c -> header.columns().get(c).name())
                    .toList();
        }
        return columns;
    }

    void add(List<String> row) {
        for (String cell : row) {
            byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
            if (open.remaining() < Integer.BYTES + bytes.length) {
                open = ByteBuffer.allocate(2 * (open.capacity() + bytes.length)).put(open.flip());
            }
            open.putInt(bytes.length).put(bytes);
        }
        if (++rows % BLOCK_ROWS == 0) {
            store.put(blocks() - 1, Arrays.copyOf(open.array(), open.position()));
            open.clear();
        }
    }

    private static final class Bytes implements BlockStore.Codec<byte[]> {
        @Override
        public int bytes(byte[] block) {
            return block.length;
        }

        @Override
        public void write(byte[] block, ByteBuffer out) {
            out.put(block);
        }

        @Override
        public byte[] read(ByteBuffer in) {
            byte[] block = new byte[in.remaining()];
            in.get(block);
            return block;
        }
    }
}
