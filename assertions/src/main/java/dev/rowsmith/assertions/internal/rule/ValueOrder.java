package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.values.Seqs;
import dev.rowsmith.values.ValueType;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** An order over checked values of one type: ascending as in Spark, and print order for maps and variants. */
public final class ValueOrder {
    private ValueOrder() {}

    public static int compare(@Nullable Object one, @Nullable Object other, Function<Object, String> print) {
        if (one == null || other == null) return Boolean.compare(one != null, other != null);
        if (one instanceof List<?> items && other instanceof List<?> others) return inTurn(items, others);
        if (one instanceof Row row && other instanceof Row second)
            return inTurn(Seqs.toList(row.toSeq()), Seqs.toList(second.toSeq()));
        if (one.getClass() != other.getClass()) return print.apply(one).compareTo(print.apply(other));
        if (one instanceof Period period) return Long.compare(period.toTotalMonths(), ((Period) other).toTotalMonths());
        if (one instanceof byte[] bytes) return Arrays.compareUnsigned(bytes, (byte[]) other);
        if (one instanceof String text) return byCodePoint(text, (String) other);
        if (one instanceof Double || one instanceof Float) {
            return Double.compare(((Number) one).doubleValue() + 0.0, ((Number) other).doubleValue() + 0.0);
        }
        if (!(one instanceof Comparable)) return print.apply(one).compareTo(print.apply(other));
        @SuppressWarnings("unchecked") // both are of one class, and it is Comparable
        Comparable<Object> comparable = (Comparable<Object>) one;
        return comparable.compareTo(other);
    }

    private static int inTurn(List<?> one, List<?> other) {
        for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
            int order = compare(one.get(i), other.get(i), value -> Rule.UNSET.equals(value) ? "" : value.toString());
            if (order != 0) return order;
        }
        return Integer.compare(one.size(), other.size());
    }

    public static boolean isSparksOrder(DataType type) {
        return ValueType.of(type).ordersAsSpark();
    }

    private static int byCodePoint(String one, String other) {
        for (int at = 0; at < Math.min(one.length(), other.length()); at++) {
            if (one.charAt(at) != other.charAt(at)) return Integer.compare(one.codePointAt(at), other.codePointAt(at));
        }
        return Integer.compare(one.length(), other.length());
    }
}
