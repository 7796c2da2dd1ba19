package dev.rowsmith.values;

import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.RowEncoder$;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.VariantType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/**
 * All that Rowsmith knows about the values of one Spark type.
 *
 * <p>A <em>checked value</em> is what {@link #accept} returns and {@link Rows#collect} reads back: a boxed primitive,
 * {@code BigDecimal}, {@code String}, {@code byte[]}, a {@code java.time} value, {@code List}, {@code Map}, {@code Row},
 * {@code VariantVal} or null.
 */
public abstract class ValueType {
    private final DataType frameType;

    ValueType(DataType frameType) {
        this.frameType = frameType;
    }

    /** The model of a type as it is declared, char and varchar included. */
    public static ValueType of(DataType type) {
        if (type instanceof StringType string) return new StringValues(string);
        if (type instanceof LongType) return new IntegralValues(type, Long.MAX_VALUE, whole -> whole);
        if (type instanceof IntegerType) return new IntegralValues(type, Integer.MAX_VALUE, whole -> (int) whole);
        if (type instanceof ShortType) return new IntegralValues(type, Short.MAX_VALUE, whole -> (short) whole);
        if (type instanceof ByteType) return new IntegralValues(type, Byte.MAX_VALUE, whole -> (byte) whole);
        if (type instanceof DoubleType || type instanceof FloatType) return new FloatingValues(type);
        if (type instanceof DecimalType decimal) return new DecimalValues(decimal);
        if (type instanceof BooleanType) return new BooleanValues();
        if (type instanceof BinaryType) return new BinaryValues();
        if (type instanceof DateType) return new DateValues();
        if (type instanceof TimestampType || type instanceof TimestampNTZType) return new TimestampValues(type);
        if (type instanceof DayTimeIntervalType interval) return new DayTimeValues(interval);
        if (type instanceof YearMonthIntervalType interval) return new YearMonthValues(interval);
        if (type instanceof ArrayType array) return new ArrayValues(of(array.elementType()), array.containsNull());
        if (type instanceof MapType map) {
            return new MapValues(of(map.keyType()), of(map.valueType()), map.valueContainsNull());
        }
        if (type instanceof StructType struct) return new StructValues(RowType.of(struct));
        if (type instanceof VariantType) return new VariantValues();
        return new OpaqueValues(type);
    }

    /** The type as a frame shows it: char and varchar are strings there. */
    public final DataType frameType() {
        return frameType;
    }

    /**
     * Checks a Java value or its text. Nothing is rounded, cut or made up.
     *
     * @throws BadValueException if the type cannot hold the value as it is
     */
    public final @Nullable Object accept(@Nullable Object value) {
        Object given = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        if (given instanceof scala.Option<?> option) given = option.isEmpty() ? null : option.get();
        if (given == null) return null;
        try {
            return given instanceof CharSequence text ? parse(text.toString()) : convert(given);
        } catch (ArithmeticException overflow) {
            throw new BadValueException("it is out of range");
        }
    }

    /** An object that equals another checked value's key exactly when the two values mean the same. */
    public final @Nullable Object key(@Nullable Object checked) {
        return checked == null ? null : keyOf(checked);
    }

    /** A checked value as a one-line literal. Values that differ in meaning print differently. */
    public final String print(@Nullable Object checked) {
        return checked == null ? "null" : literal(checked);
    }

    /** The text that {@link #accept} turns back into this checked value. */
    public String text(Object checked) {
        return literal(checked);
    }

    /** Whether a value that was read back may stand for several that Spark tells apart. */
    public boolean mayBeDamaged(@Nullable Object checked) {
        return false;
    }

    /** The class of the checked values. */
    public final Class<?> javaClass() {
        return encoder(false).clsTag().runtimeClass();
    }

    /** The inverse of {@link #print}. */
    public final @Nullable Object parseLiteral(String literal) {
        LiteralReader reader = new LiteralReader(literal);
        Object value = read(reader);
        reader.expectEnd();
        return value;
    }

    /** Checks a Java value that is not text. */
    abstract Object convert(Object value);

    abstract Object parse(String text);

    Object keyOf(Object checked) {
        return checked;
    }

    String literal(Object checked) {
        return checked.toString();
    }

    final @Nullable Object read(LiteralReader reader) {
        return reader.takeNull() ? null : readValue(reader);
    }

    /** Reads one value that stands inside a longer literal. */
    @Nullable
    Object readValue(LiteralReader reader) {
        return accept(reader.atom());
    }

    /** Carries checked values to and from Spark. A positional encoder names struct fields by their index. */
    AgnosticEncoder<?> encoder(boolean positional) {
        return RowEncoder$.MODULE$.encoderForDataType(frameType, false);
    }

    /** Whether a struct at any depth has two fields that Spark's encoders cannot tell apart by name. */
    boolean hasClashingNames() {
        return false;
    }

    /** The value as {@code createDataFrame} takes it on both engines, or null if that would not be exact. */
    @Nullable
    Object plain(Object checked) {
        return checked;
    }

    /** Accepts a value at a place inside this one, so that an error says where. */
    static @Nullable Object inside(String step, boolean nullable, Supplier<@Nullable Object> check) {
        try {
            Object checked = check.get();
            if (checked == null && !nullable) throw new BadValueException("null is not allowed");
            return checked;
        } catch (BadValueException bad) {
            throw bad.under(step);
        }
    }

    static BadValueException expected(String what) {
        return new BadValueException("expected " + what);
    }
}
