package dev.rowsmith.factory.internal.source;

import static org.apache.spark.sql.functions.when;

import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/**
 * A field's value as a function of the row's position, in two forms that agree: Java code for {@code rows}, and a Spark
 * expression for {@code generate}.
 */
public final class ValueSeries {
    private final LongFunction<@Nullable Object> local;
    private final UnaryOperator<Column> remote;

    public ValueSeries(LongFunction<@Nullable Object> local, UnaryOperator<Column> remote) {
        this.local = local;
        this.remote = remote;
    }

    public @Nullable Object at(long position) {
        return local.apply(position);
    }

    public Column at(Column position) {
        return remote.apply(position);
    }

    /** The series whose value at position p is this one's at {@code index(p)}. */
    public ValueSeries at(Index index) {
        return new ValueSeries(position -> at(index.at(position)), position -> at(index.at(position)));
    }

    /** Null wherever {@code index} is below {@code threshold}. */
    public ValueSeries nullBelow(Index index, long threshold) {
        return new ValueSeries(
                position -> index.at(position) < threshold ? null : at(position),
                position -> when(index.at(position).geq(threshold), at(position)));
    }

    /** Converts the values of a source that has no nulls. */
    ValueSeries map(UnaryOperator<Object> inJava, UnaryOperator<Column> inSpark) {
        return new ValueSeries(
                position -> inJava.apply(Objects.requireNonNull(at(position))),
                position -> inSpark.apply(at(position)));
    }
}
