package dev.somata.io.internal.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** The variables of a classic NetCDF file: CDF-1, CDF-2 with its 64-bit offsets, or CDF-5 with its 64-bit counts. */
final class ClassicNetCdf {
    private static final int CHAR = 2;

    /** By type: byte, char, short, int, float, double, three unsigned integers, and two of 64 bits. */
    private static final int[] SIZES = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};

    private static final List<String> TYPES =
            List.of("", "i1", "u1", "i2", "i4", "f4", "f8", "u1", "u2", "u4", "i8", "u8");

    private final Bytes file;
    private final int version;
    private long place = 4;

    /** The variables along the unlimited dimension take turns, a record at a time. */
    private final List<Double> recordParts = new ArrayList<>();

    private ClassicNetCdf(Bytes file) throws IOException {
        this.file = file;
        this.version = file.read(3, 1).get();
    }

    static List<Variable> variables(Bytes file) throws IOException {
        return new ClassicNetCdf(file).header();
    }

    private List<Variable> header() throws IOException {
        long records = count();
        List<String> names = new ArrayList<>();
        List<Long> lengths = new ArrayList<>();
        for (long left = list(); left > 0; left--) {
            names.add(text(count()));
            lengths.add(count());
        }
        attributes();
        List<Variable> variables = new ArrayList<>();
        for (long left = list(); left > 0; left--) {
            String name = text(count());
            List<Integer> dimensions = new ArrayList<>();
            for (long rank = count(); rank > 0; rank--) {
                dimensions.add(Objects.checkIndex((int) count(), names.size()));
            }
            Map<String, Object> attributes = attributes();
            int declared = type();
            int type = "true".equals(attributes.get("_Unsigned")) && declared <= 4 && declared != CHAR
                    ? Math.max(7, declared + 5)
                    : declared;
            place += version == 5 ? 8 : 4;
            long begin = version == 1 ? Integer.toUnsignedLong(take(4).getInt()) : take(8).getLong();
            boolean unlimited = !dimensions.isEmpty() && lengths.get(dimensions.get(0)) == 0;
            long[] shape = dimensions.stream()
                    .mapToLong(d -> lengths.get(d) == 0 ? records : lengths.get(d))
                    .toArray();
            double width = Arrays.stream(shape).skip(1).asDoubleStream().reduce(1, (a, b) -> a * b);
            file.require(begin, width * SIZES[type] * (shape.length == 0 ? 1 : (double) shape[0]));
            if (unlimited) {
                recordParts.add(width * SIZES[type]);
            }
            if (type != declared) {
                attributes.computeIfPresent(
                        "_FillValue",
                        (key, fill) -> fill instanceof double[] gap && gap[0] < 0
                                ? new double[] {gap[0] + Math.scalb(1.0, 8 * SIZES[type])}
                                : fill);
            }
            if (type != CHAR && shape.length > 0) {
                variables.add(new Variable(
                        name,
                        dimensions.stream().map(names::get).toList(),
                        shape,
                        attributes,
                        (from, count) -> slab(type, begin, (long) width, unlimited, from, count)));
            }
        }
        return variables;
    }

    private double[] slab(int type, long begin, long width, boolean unlimited, long from, int count)
            throws IOException {
        long bytes = width * SIZES[type];
        long stride = !unlimited || recordParts.size() == 1
                ? bytes
                : recordParts.stream()
                        .mapToLong(part -> padded(part.longValue()))
                        .sum();
        double[] values = new double[Bytes.room((double) width * count, Double.BYTES)];
        ToDoubleFunction<ByteBuffer> number = NumberTypes.decoder(">" + TYPES.get(type));
        int atOnce = stride == bytes ? count : 1;
        for (int first = 0; first < count; first += atOnce) {
            ByteBuffer in = file.read(begin + (from + first) * stride, bytes * atOnce);
            for (int i = (int) (first * width); in.hasRemaining(); i++) {
                values[i] = number.applyAsDouble(in);
            }
        }
        return values;
    }

    private Map<String, Object> attributes() throws IOException {
        Map<String, Object> attributes = new HashMap<>();
        for (long left = list(); left > 0; left--) {
            String name = text(count());
            int type = type();
            long count = count();
            if (type == CHAR) {
                attributes.put(name, text(count));
            } else {
                ToDoubleFunction<ByteBuffer> number = NumberTypes.decoder(">" + TYPES.get(type));
                ByteBuffer in = take(count * SIZES[type]);
                attributes.put(
                        name,
                        LongStream.range(0, count)
                                .mapToDouble(i -> number.applyAsDouble(in))
                                .toArray());
            }
        }
        return attributes;
    }

    /** The length of a list, which follows a tag. */
    private long list() throws IOException {
        place += 4;
        return count();
    }

    private long count() throws IOException {
        long count = version == 5 ? take(8).getLong() : Integer.toUnsignedLong(take(4).getInt());
        file.require(0, count < 0 ? -1 : 0);
        return count;
    }

    private int type() throws IOException {
        int type = take(4).getInt();
        if (type < 1 || type >= SIZES.length) {
            throw Bytes.damaged("it names a type that NetCDF lacks");
        }
        return type;
    }

    private String text(long length) throws IOException {
        return new String(take(length).array(), StandardCharsets.UTF_8).replace("\0", "");
    }

    private ByteBuffer take(long length) throws IOException {
        ByteBuffer bytes = file.read(place, length);
        place += padded(length);
        return bytes;
    }

    private static long padded(long length) {
        return (length + 3) / 4 * 4;
    }
}
