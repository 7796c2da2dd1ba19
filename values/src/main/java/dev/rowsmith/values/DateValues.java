package dev.rowsmith.values;

import java.time.DateTimeException;
import java.time.LocalDate;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** DATE. It travels as {@code LocalDate}, since {@code java.sql.Date} lacks the days that a calendar or zone skipped. */
final class DateValues extends ValueType {
    private static final String FORMS = "a LocalDate, or text such as 2024-03-01";

    DateValues() {
        super(DataTypes.DateType);
    }

    @Override
    Object convert(Object value) {
        if (value instanceof java.sql.Date date) return date.toLocalDate();
        if (!(value instanceof LocalDate date)) throw expected(FORMS);
        if (date.toEpochDay() != (int) date.toEpochDay()) throw new BadValueException("it is out of range");
        return date;
    }

    @Override
    Object parse(String text) {
        try {
            return convert(LocalDate.parse(text.strip()));
        } catch (DateTimeException notADate) {
            throw expected("a date that exists: " + FORMS);
        }
    }

    @Override
    AgnosticEncoder<?> encoder(boolean positional) {
        return new AgnosticEncoders.LocalDateEncoder(false);
    }

    @Override
    @Nullable
    Object plain(Object checked) {
        LocalDate date = (LocalDate) checked;
        if (date.getYear() < 1970 || date.getYear() > 9999) return null;
        java.sql.Date legacy = java.sql.Date.valueOf(date);
        return legacy.toLocalDate().equals(date) ? legacy : null;
    }
}
