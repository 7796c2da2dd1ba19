package dev.rowsmith.factory.internal.source;

import dev.rowsmith.values.Scale;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalInt;

/**
 * Evenly spaced marks on a type's scale, so that ranges, sequences and distributions of numbers, dates and intervals all
 * work on longs.
 *
 * @param spacing the difference between the measures of two neighbouring marks
 */
record Axis(Scale scale, BigDecimal spacing) {

    static Axis finest(Slot slot) {
        Scale scale = Measures.scale(slot);
        return new Axis(scale, scale.finestStep());
    }

    /** The finest axis whose marks are distinct values and fit a long all the way from {@code min} to {@code max}. */
    static Axis covering(Slot slot, BigDecimal min, BigDecimal max) {
        Axis finest = finest(slot);
        OptionalInt digits = finest.scale().markDigits();
        if (digits.isEmpty()) {
            return finest;
        }
        BigDecimal largest = min.abs().max(max.abs());
        int wholeDigits = largest.precision() - largest.scale();
        return finest.noFinerThan(BigDecimal.ONE.scaleByPowerOfTen(wholeDigits - digits.getAsInt()));
    }

    Axis noFinerThan(BigDecimal least) {
        return new Axis(scale, spacing.max(least));
    }

    /** The mark nearest to a measure in the given direction, or the last mark there is. */
    long mark(BigDecimal measure, RoundingMode direction) {
        OptionalInt digits = scale.markDigits();
        BigDecimal last =
                digits.isPresent() ? BigDecimal.TEN.pow(digits.getAsInt()) : BigDecimal.valueOf(Long.MAX_VALUE);
        BigDecimal first = digits.isPresent() ? last.negate() : BigDecimal.valueOf(Long.MIN_VALUE);
        return measure.divide(spacing, 0, direction).max(first).min(last).longValueExact();
    }

    Object value(long mark) {
        return scale.valueAt(mark, spacing);
    }

    /** The measure of a mark's value, which for a floating type has been rounded. */
    BigDecimal measure(long mark) {
        return scale.measure(value(mark));
    }

    /** The values of marks that lie between the two given. */
    ValueSeries source(long one, long other) {
        return new ValueSeries(this::value, scale.valueInSpark(spacing, one, other));
    }
}
