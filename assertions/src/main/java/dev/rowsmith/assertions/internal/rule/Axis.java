package dev.rowsmith.assertions.internal.rule;

import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * One dimension of the space in which {@link CandidateIndex} searches: a number with a tolerance, somewhere inside a
 * value. Two values can match only if they are close along every axis.
 *
 * @param pick finds the number in a value that is not null; it gives null if there is none
 */
public record Axis(
        ToleranceRule rule,
        BiFunction<Object, Side, @Nullable Object> pick,
        BiFunction<SparkValue, Side, Column> pickInSpark) {

    /** Null and NaN, which match only themselves, are placed with infinity. */
    double position(@Nullable Object value, Side side) {
        Object number = value == null ? null : pick.apply(value, side);
        double position = number == null ? Double.NaN : rule.distance().approximate(number);
        return Double.isNaN(position) ? Double.POSITIVE_INFINITY : position;
    }

    public Column positionInSpark(SparkValue value, Side side) {
        return rule.distance().approximateInSpark(pickInSpark.apply(value, side));
    }

    /** The same axis for an enclosing value, from which {@code part} extracts the value that this axis reads. */
    Axis within(BiFunction<Object, Side, @Nullable Object> part, BiFunction<SparkValue, Side, SparkValue> partInSpark) {
        return new Axis(
                rule,
                (whole, side) -> {
                    Object inner = part.apply(whole, side);
                    return inner == null ? null : pick.apply(inner, side);
                },
                (whole, side) -> pickInSpark.apply(partInSpark.apply(whole, side), side));
    }

    /**
     * The axis of the minimum over an unordered array's elements. It is valid only if the rule
     * {@linkplain ToleranceRule#keepsOrder keeps order}.
     */
    Axis leastInArray() {
        return new Axis(
                rule,
                (array, side) -> ((List<?>) array)
                        .stream()
                                .filter(Objects::nonNull)
                                .map(item -> pick.apply(item, side))
                                .filter(Objects::nonNull)
                                .min((one, other) -> rule.compare(one, other, side))
                                .orElse(null),
                (array, side) -> functions.array_min(
                        functions.transform(array.column(), item -> pickInSpark.apply(array.item(item), side))));
    }
}
