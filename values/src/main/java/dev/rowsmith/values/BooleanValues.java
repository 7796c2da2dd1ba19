package dev.rowsmith.values;

import java.util.Locale;
import org.apache.spark.sql.types.DataTypes;

/** BOOLEAN. */
final class BooleanValues extends ValueType {
    BooleanValues() {
        super(DataTypes.BooleanType);
    }

    @Override
    Object convert(Object value) {
        if (value instanceof Boolean) return value;
        throw expected("true or false");
    }

    @Override
    Object parse(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw expected("true or false");
        };
    }
}
