package dev.rowsmith.assertions;

import dev.rowsmith.assertions.internal.rule.ValueOrder;
import dev.rowsmith.values.BadValueException;
import dev.rowsmith.values.ValueType;
import java.util.AbstractList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column's values, which carry their type so that AssertJ can compare them by meaning. */
final class ColumnValues extends AbstractList<@Nullable Object> {
    private final ValueType type;
    private final List<@Nullable Object> values;

    ColumnValues(ValueType type, List<@Nullable Object> values) {
        this.type = type;
        this.values = values;
    }

    @Override
    public @Nullable Object get(int index) {
        return values.get(index);
    }

    @Override
    public int size() {
        return values.size();
    }

    ColumnValues with(List<@Nullable Object> some) {
        return new ColumnValues(type, some);
    }

    Comparator<@Nullable Object> byMeaning() {
        Set<@Nullable Object> readBack = Collections.newSetFromMap(new IdentityHashMap<>());
        readBack.addAll(values);
        return new Comparator<>() {
            @Override
            public int compare(@Nullable Object one, @Nullable Object other) {
                Object first = readBack.contains(one) ? one : checked(one);
                Object second = readBack.contains(other) ? other : checked(other);
                if (Objects.equals(type.key(first), type.key(second))) return 0;
                int order = ValueOrder.compare(first, second, type::print);
                return order != 0 ? order : type.print(first).compareTo(type.print(second));
            }

            @Override
            public String toString() {
                return "values of " + type.frameType().sql();
            }
        };
    }

    private @Nullable Object checked(@Nullable Object value) {
        try {
            return type.accept(value);
        } catch (BadValueException bad) {
            throw new IllegalArgumentException(
                    type.frameType().sql() + " cannot hold " + value + ": " + bad.getMessage());
        }
    }
}
