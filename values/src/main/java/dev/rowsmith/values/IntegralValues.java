package dev.rowsmith.values;

import java.math.BigDecimal;
import java.util.function.LongFunction;
import org.apache.spark.sql.types.DataType;

/** TINYINT, SMALLINT, INT and BIGINT. */
final class IntegralValues extends ValueType {
    private final long max;
    private final LongFunction<Object> box;

    IntegralValues(DataType type, long max, LongFunction<Object> box) {
        super(type);
        this.max = max;
        this.box = box;
    }

    @Override
    Object convert(Object value) {
        long whole = Numbers.isWhole(value) ? ((Number) value).longValue() : whole(Numbers.decimal(value));
        if (whole > max || whole < -max - 1) {
            throw new BadValueException("it is outside " + (-max - 1) + " to " + max);
        }
        return box.apply(whole);
    }

    private static long whole(BigDecimal number) {
        if (number.stripTrailingZeros().scale() > 0) throw new BadValueException("its fraction would be lost");
        return number.longValueExact();
    }

    @Override
    Object parse(String text) {
        return convert(text);
    }
}
