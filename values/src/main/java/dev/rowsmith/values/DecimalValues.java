package dev.rowsmith.values;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.spark.sql.types.DecimalType;

/** DECIMAL(p,s). Checked values have the column's scale. */
final class DecimalValues extends ValueType {
    private final int scale;
    private final int wholeDigits;

    DecimalValues(DecimalType type) {
        super(type);
        this.scale = type.scale();
        this.wholeDigits = type.precision() - type.scale();
    }

    @Override
    Object convert(Object value) {
        BigDecimal number = Numbers.decimal(value);
        if (number.signum() == 0) return BigDecimal.valueOf(0, scale);
        if ((long) number.precision() - number.scale() > wholeDigits) {
            throw new BadValueException("it has more than " + wholeDigits + " digits before the point");
        }
        if (number.scale() > scale && number.stripTrailingZeros().scale() > scale) {
            throw new BadValueException("it would be rounded to " + scale + " decimal places");
        }
        return number.setScale(scale, RoundingMode.UNNECESSARY);
    }

    @Override
    Object parse(String text) {
        return convert(text);
    }

    @Override
    Object keyOf(Object checked) {
        BigDecimal number = (BigDecimal) checked;
        return number.scale() <= scale ? number.setScale(scale, RoundingMode.UNNECESSARY) : convert(number);
    }

    @Override
    String literal(Object checked) {
        return ((BigDecimal) keyOf(checked)).toPlainString();
    }
}
