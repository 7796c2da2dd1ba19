package dev.rowsmith.values;

import java.time.DateTimeException;
import java.time.LocalTime;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;

/** VOID, TIME, user-defined and spatial types: Spark's own Java class passes as it is, and compares by equals. */
final class OpaqueValues extends ValueType {
    OpaqueValues(DataType type) {
        super(type);
    }

    @Override
    Object convert(Object value) {
        if (!javaClass().isInstance(value)) throw wrongClass();
        if (value instanceof LocalTime time && time.toNanoOfDay() % 1_000 != 0) {
            throw new BadValueException("Spark keeps microseconds only");
        }
        return value;
    }

    @Override
    Object parse(String text) {
        if (javaClass() != LocalTime.class) throw wrongClass();
        try {
            return convert(LocalTime.parse(text.strip()));
        } catch (DateTimeException notATime) {
            throw expected("a time of day such as 10:15:00");
        }
    }

    private BadValueException wrongClass() {
        return expected(
                frameType() instanceof NullType ? "null" : "a " + javaClass().getName());
    }
}
