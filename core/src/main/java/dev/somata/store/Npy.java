package dev.somata.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** NumPy's {@code .npy} format: a header that describes an array, then its numbers. */
public final class Npy {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int LONGEST_HEADER = 65_535;
    private static final int ALIGNMENT = 64;
    private static final String DOUBLES = "<f8";

    private Npy() {}

    /**
     * What precedes the numbers.
     *
     * @param type NumPy's name for the numbers, such as {@code <f8}
     * @param columnMajor whether the first index runs fastest
     */
    public record Header(String type, boolean columnMajor, List<Long> shape) {}

    /** Reads the header and leaves {@code in} at the first number. An IOException says what is wrong with it. */
    public static Header readHeader(InputStream in) throws IOException {
        ByteBuffer start = take(in, MAGIC.length + 2);
        if (!start.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))) {
            throw new IOException("it is not a NumPy array");
        }
        int length = start.get(MAGIC.length) == 1
                ? take(in, 2).getChar()
                : take(in, 4).getInt();
        if (length < 0 || length > LONGEST_HEADER) {
            throw new IOException("its header is damaged");
        }
        String header = StandardCharsets.ISO_8859_1.decode(take(in, length)).toString();
        List<Long> shape = Pattern.compile("\\d{1,18}")
                .matcher(field(header, "shape", "\\(([\\d, L]*)\\)"))
                .results()
                .map(size -> Long.valueOf(size.group()))
                .toList();
        return new Header(
                field(header, "descr", "'([^']*)'"),
                field(header, "fortran_order", "(True|False)").equals("True"),
                shape);
    }

    static byte[] write(NumberArray array) {
        String shape = array.shape().stream().map(size -> size + ",").collect(Collectors.joining(" "));
        String fields = "{'descr': '" + DOUBLES + "', 'fortran_order': False, 'shape': (" + shape + "), }";
        int prefix = MAGIC.length + 4;
        String header = fields + " ".repeat(Math.floorMod(-(prefix + fields.length() + 1), ALIGNMENT)) + "\n";
        ByteBuffer out = ByteBuffer.allocate(
                        prefix + header.length() + Math.multiplyExact(array.values().length, Double.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        out.put(MAGIC).put((byte) 1).put((byte) 0).putChar((char) header.length());
        out.put(header.getBytes(StandardCharsets.ISO_8859_1)).asDoubleBuffer().put(array.values());
        return out.array();
    }

    static NumberArray read(byte[] bytes) throws IOException {
        InputStream in = new java.io.ByteArrayInputStream(bytes);
        Header header = readHeader(in);
        if (!header.type().equals(DOUBLES) || header.columnMajor()) {
            throw new IOException("an array is not of row-major doubles");
        }
        double[] values = new double[in.available() / Double.BYTES];
        ByteBuffer.wrap(bytes, bytes.length - in.available(), in.available())
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(values);
        return new NumberArray(
                values, header.shape().stream().map(Math::toIntExact).toList());
    }

    private static String field(String header, String key, String value) throws IOException {
        Matcher found = Pattern.compile("'" + key + "': *" + value).matcher(header);
        if (!found.find()) {
            throw new IOException("it is not a plain array of numbers");
        }
        return found.group(1);
    }

    private static ByteBuffer take(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new IOException("it ends too soon");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
