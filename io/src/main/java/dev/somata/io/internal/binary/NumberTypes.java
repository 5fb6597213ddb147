package dev.somata.io.internal.binary;

import dev.somata.internal.check.Printable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.ToDoubleFunction;

/** Reads the types of number that the binary formats share. */
final class NumberTypes {
    private NumberTypes() {}

    /** For a type as NumPy names it, such as {@code <f8}. The byte order is left to the buffer. */
    static ToDoubleFunction<ByteBuffer> decoder(String type) throws IOException {
        return switch (type.isEmpty() ? "" : type.substring(1)) {
            case "f8" -> ByteBuffer::getDouble;
            case "f4" -> ByteBuffer::getFloat;
            case "f2" -> bytes -> half(bytes.getShort());
            case "i8" -> bytes -> (double) bytes.getLong();
            case "i4" -> ByteBuffer::getInt;
            case "i2" -> ByteBuffer::getShort;
            case "i1" -> ByteBuffer::get;
            case "u8" -> bytes -> unsigned(bytes.getLong());
            case "u4" -> bytes -> (double) Integer.toUnsignedLong(bytes.getInt());
            case "u2" -> ByteBuffer::getChar;
            case "u1", "b1" -> bytes -> Byte.toUnsignedInt(bytes.get());
            default -> throw new IOException("its array holds " + Printable.quoted(type) + ", not real numbers");
        };
    }

    static double unsigned(long bits) {
        return bits < 0 ? 0x1p64 + (double) bits : (double) bits;
    }

    /** IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction. */
    static double half(short bits) {
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        double size = exponent == 31
                ? fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
        return bits < 0 ? -size : size;
    }
}
