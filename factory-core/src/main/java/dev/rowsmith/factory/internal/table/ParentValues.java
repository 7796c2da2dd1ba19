package dev.rowsmith.factory.internal.table;

import dev.rowsmith.factory.internal.source.Columns;
import dev.rowsmith.factory.internal.source.Slot;
import dev.rowsmith.factory.internal.source.ValueSeries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The values that a foreign key's columns have for each row number of the parent. */
final class ParentValues {
    private ParentValues() {}

    static Map<Integer, ValueSeries> of(Definition table, Reference reference, Plan parent) {
        return of(table, reference, parent.table(), parent::source);
    }

    static Map<Integer, ValueSeries> of(
            Definition table,
            Reference reference,
            Definition parent,
            IntFunction<@Nullable ValueSeries> parentSources) {
        Map<Integer, ValueSeries> values = new HashMap<>();
        for (int i = 0; i < reference.columns().size(); i++) {
            int column = reference.columns().get(i);
            ValueSeries source = parentSources.apply(reference.parentColumns().get(i));
            if (source == null) {
                throw table.slot(column)
                        .refuse("refers to a derived column of " + parent.label() + ", which a foreign key cannot.");
            }
            if (table.rule(List.of(column)) == null) {
                boolean sameType = table.slot(column)
                        .type()
                        .equals(parent.slot(reference.parentColumns().get(i)).type());
                values.put(column, sameType ? source : converted(source, table.slot(column)));
            }
        }
        return values;
    }

    private static ValueSeries converted(ValueSeries parent, Slot child) {
        return new ValueSeries(
                n -> child.accept(parent.at(n), "the foreign key"), n -> Columns.guard(parent.at(n), child));
    }
}
