package dev.somata.io.internal.binary;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Turns a Parquet column's physical values into cells, by its logical type. Dates, times and booleans become text. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable; BinaryFile reports one that is missing as damage.
final class ParquetCells {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final SchemaElement column;
    private final LogicalType logical;
    private final String converted;

    ParquetCells(SchemaElement column) {
        this.column = column;
        this.logical = column.isSetLogicalType() ? column.getLogicalType() : new LogicalType();
        this.converted =
                column.isSetConverted_type() ? column.getConverted_type().name() : "";
    }

    private boolean isDecimal() {
        return converted.equals("DECIMAL");
    }

    boolean isText() {
        return switch (column.getType()) {
            case FLOAT, DOUBLE -> false;
            case INT32, INT64 -> converted.equals("DATE") || ticksPerSecond() > 0;
            default -> !isDecimal() && !logical.isSetFLOAT16();
        };
    }

    /** Of a time or a timestamp, or else 0. */
    private long ticksPerSecond() {
        TimeUnit unit = logical.isSetTIMESTAMP()
                ? logical.getTIMESTAMP().getUnit()
                : logical.isSetTIME() ? logical.getTIME().getUnit() : null;
        if (unit == null) {
            return converted.endsWith("_MILLIS") ? 1000 : converted.endsWith("_MICROS") ? 1_000_000 : 0;
        }
        return unit.isSetMILLIS() ? 1000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
    }

    double number(ParquetValues values, int place) {
        if (values.reals().length > 0) {
            return values.reals()[place];
        }
        if (isDecimal()) {
            return new BigDecimal(
                            values.wholes().length > 0
                                    ? BigInteger.valueOf(values.wholes()[place])
                                    : new BigInteger(values.bytes()[place]),
                            column.getScale())
                    .doubleValue();
        }
        if (values.wholes().length == 0) {
            return NumberTypes.half(littleEndian(values, place).getShort());
        }
        long whole = values.wholes()[place];
        return converted.equals("UINT_64")
                ? NumberTypes.unsigned(whole)
                : (double) (converted.equals("UINT_32") ? whole & 0xffffffffL : whole);
    }

    /** The digits of a whole number that a double cannot hold, or else null. */
    @Nullable
    String digits(ParquetValues values, int place, double number) {
        if (Math.abs(number) < 1e15 || values.wholes().length == 0 || isDecimal()) {
            return null;
        }
        return number > 0 ? Long.toUnsignedString(values.wholes()[place]) : Long.toString(values.wholes()[place]);
    }

    String text(ParquetValues values, int place) {
        if (column.getType() == Type.INT96) {
            ByteBuffer in = littleEndian(values, place);
            return LocalDate.ofEpochDay(in.getInt(8) - JULIAN_DAY_OF_1970)
                    .atStartOfDay()
                    .plusNanos(in.getLong(0))
                    .toString();
        }
        if (values.wholes().length == 0) {
            return logical.isSetUUID()
                    ? HexFormat.of().formatHex(values.bytes()[place])
                    : new String(values.bytes()[place], StandardCharsets.UTF_8);
        }
        long whole = values.wholes()[place], ticks = ticksPerSecond();
        if (ticks == 0) {
            return column.getType() == Type.BOOLEAN
                    ? Boolean.toString(whole != 0)
                    : LocalDate.ofEpochDay(whole).toString();
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(
                Math.floorDiv(whole, ticks),
                (int) (Math.floorMod(whole, ticks) * (1_000_000_000 / ticks)),
                ZoneOffset.UTC);
        if (logical.isSetTIME() || converted.startsWith("TIME_")) {
            return time.toLocalTime().toString();
        }
        return time + (logical.isSetTIMESTAMP() && !logical.getTIMESTAMP().isIsAdjustedToUTC() ? "" : "Z");
    }

    private static ByteBuffer littleEndian(ParquetValues values, int place) {
        return ByteBuffer.wrap(values.bytes()[place]).order(ByteOrder.LITTLE_ENDIAN);
    }
}
