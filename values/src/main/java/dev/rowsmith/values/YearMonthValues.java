package dev.rowsmith.values;

import java.time.DateTimeException;
import java.time.Period;
import java.util.List;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** INTERVAL YEAR TO MONTH and its narrower forms, as {@code Period}. */
final class YearMonthValues extends ValueType {
    private static final String FORMS = "a Period, or text such as P1Y6M";
    private static final List<String> UNITS = List.of("YEAR", "MONTH");

    private final boolean wholeYears;

    YearMonthValues(YearMonthIntervalType type) {
        super(type);
        this.wholeYears = type.endField() == YearMonthIntervalType.YEAR();
    }

    @Override
    Object convert(Object value) {
        if (!(value instanceof Period period)) throw expected(FORMS);
        if (!period.withDays(0).equals(period)) throw new BadValueException("its days would be lost");
        int months = Math.toIntExact(period.toTotalMonths());
        if (wholeYears && months % 12 != 0) throw new BadValueException("it would be cut to whole years");
        return Period.ofMonths(months).normalized();
    }

    @Override
    Object parse(String text) {
        try {
            return convert(Period.parse(IntervalText.toIso(text, UNITS, "P%sY%sM")));
        } catch (DateTimeException notAPeriod) {
            throw expected(FORMS);
        }
    }

    @Override
    String literal(Object checked) {
        return ((Period) checked).isZero() ? "P0M" : checked.toString();
    }
}
