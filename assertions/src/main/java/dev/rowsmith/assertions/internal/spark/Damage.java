package dev.rowsmith.assertions.internal.spark;

import dev.rowsmith.values.Addressable;
import dev.rowsmith.values.Conditions;
import dev.rowsmith.values.ValueType;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;

/** Finds values that would lose something on their way to the client, such as a map with a key twice. */
public final class Damage {
    private Damage() {}

    /** True for a row with such a value in one of these columns; empty if their types have none. */
    public static Optional<Column> in(Addressable source, List<Integer> columns) {
        return Conditions.any(columns.stream()
                .flatMap(i -> ValueType.of(source.type(i)).wouldBeDamaged(source.column(i)).stream())
                .toList());
    }
}
