package dev.somata.io;

import static dev.somata.internal.compute.Source.BLOCK_ROWS;

import dev.somata.internal.check.Require;
import dev.somata.internal.compute.BlockStore;
import dev.somata.internal.compute.Source;
import dev.somata.io.internal.sheet.Copies;
import dev.somata.table.Table;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Cells as they were written, collected beside a table by {@link TableReader#copying}: one for each of the table's rows
 * and each column asked for. A block is {@code block[column][row]}. Unlike a text column's levels, the cells move to a
 * temporary file if they outgrow the heap. It also remembers the file's empty rows, which are written again in their
 * places. Use one for one read; once that is over, it is thread-safe.
 */
public final class Verbatim {

    private final BlockStore<byte[]> store = new BlockStore<>(new Bytes());
    private ByteBuffer open = ByteBuffer.allocate(BLOCK_ROWS);
    private List<String> names;
    private boolean unread;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<Long, Long> emptyRows = new HashMap<>();
    private long rows;

    /** The columns must be in the file, and may be in the table as well. They are written before a table's. */
    public Verbatim(List<String> columns) {
        this.names = List.copyOf(columns);
    }

    /** Collects the columns that the table does not get. Written with the table, they all have the file's order. */
    public static Verbatim ofUnreadColumns() {
        Verbatim rest = new Verbatim(List.of());
        rest.unread = true;
        return rest;
    }

    /** The columns' names, as the file spells them. */
    public List<String> names() {
        return names;
    }

    public long rows() {
        return rows;
    }

    /** A copy of the cells of 1,024 rows, or of fewer at the end. */
    public String[][] block(int index) {
        int count = (int) Math.min(BLOCK_ROWS, rows - (long) index * BLOCK_ROWS);
        byte[] bytes = index < rows / BLOCK_ROWS ? store.get(index) : open.array();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        String[][] block = new String[names.size()][count];
        for (int r = 0; r < count; r++) {
            for (String[] column : block) {
                int length = in.getInt();
                column[r] = new String(bytes, in.position(), length, StandardCharsets.UTF_8);
                in.position(in.position() + length);
            }
        }
        return block;
    }

    /** The names of these columns and the table's, in the order in which they are written together. */
    public List<String> namesWith(Table table) {
        return IntStream.of(order(table)).mapToObj(c -> name(c, table)).toList();
    }

    void requireSameRows(Table table) {
        Require.that(names.isEmpty() || rows == table.rows(), "the kept cells and the table differ in rows");
    }

    /** How many empty rows the file had just before this one. */
    long emptyBefore(long row) {
        return emptyRows.isEmpty() ? 0 : emptyRows.getOrDefault(row, 0L);
    }

    /** For each column of the file, its place among these columns and then the table's. */
    int[] order(Table table) {
        return IntStream.range(0, names.size() + table.columns().size())
                .boxed()
                .sorted(Comparator.comparing(c -> places.getOrDefault(name(c, table), Integer.MAX_VALUE)))
                .mapToInt(c -> c)
                .toArray();
    }

    private String name(int column, Table table) {
        return column < names.size()
                ? names.get(column)
                : table.columns().get(column - names.size()).name();
    }

    /** The reader's way in, which users need not see. */
    Copies collector() {
        return new Copies() {
            @Override
            public int[] locate(Table header, IntPredicate isRead) {
                return Verbatim.this.locate(header, isRead);
            }

            @Override
            public void add(long emptyBefore, List<String> row) {
                if (emptyBefore > 0) {
                    emptyRows.put(rows, emptyBefore);
                }
                Verbatim.this.add(row);
            }
        };
    }

    private int[] locate(Table header, IntPredicate isRead) {
        List<String> wanted = header.matching(names);
        if (unread && rows == 0) {
            List<String> all = header.names();
            IntStream.range(0, all.size()).forEach(c -> places.put(all.get(c), c));
            wanted = IntStream.range(0, all.size())
                    .filter(isRead.negate())
                    .mapToObj(all::get)
                    .toList();
        }
        int[] columns = wanted.stream().mapToInt(header::indexOf).toArray();
        if (rows == 0) {
            names = Arrays.stream(columns)
                    .mapToObj(c -> header.columns().get(c).name())
                    .toList();
        }
        return columns;
    }

    private void add(List<String> row) {
        for (String cell : row) {
            byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
            if (open.remaining() < Integer.BYTES + bytes.length) {
                open = ByteBuffer.allocate(2 * (open.capacity() + bytes.length)).put(open.flip());
            }
            open.putInt(bytes.length).put(bytes);
        }
        if (++rows % BLOCK_ROWS == 0) {
            store.put(Source.blocksFor(rows) - 1, Arrays.copyOf(open.array(), open.position()));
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
