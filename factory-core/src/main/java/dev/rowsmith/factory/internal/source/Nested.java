package dev.rowsmith.factory.internal.source;

import static org.apache.spark.sql.functions.lit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.jspecify.annotations.Nullable;

/** Structs, arrays and maps, built from the generators of their parts. */
final class Nested {
    /** The most elements of an array, or entries of a map, where the factory does not say. */
    static final int FEW = 3;

    private Nested() {}

    static Slot keys(Slot map) {
        return map.part("key", ((MapType) map.type()).keyType(), false);
    }

    static Slot values(Slot map) {
        MapType type = (MapType) map.type();
        return map.part("value", type.valueType(), type.valueContainsNull());
    }

    static Generator struct(Slot slot, List<Generator> fields) {
        ValueSeries source = new ValueSeries(
                p -> RowFactory.create(
                        fields.stream().map(field -> field.source().at(p)).toArray()),
                p -> Columns.struct(
                        slot, i -> Columns.fit(fields.get(i).source().at(p), slot.field(i))));
        long capacity = fields.stream().mapToLong(Generator::capacity).min().orElse(Long.MAX_VALUE);
        return new Generator(source, null, capacity, () -> Edges.ofStruct(fields));
    }

    static Generator array(Slot slot, Generator element, int min, int max) {
        List<ValueSeries> elements = elements(slot.element(), element, max);
        Index length =
                Index.uniform(Index.salt(slot.salt(), "length"), max - min + 1L).plus(min);
        ValueSeries source =
                new ValueSeries(p -> first(elements, length.at(p), p), p -> first(elements, length, slot.element(), p));
        return new Generator(source, null, element.capacity() / max, () -> Edges.ofArray(element, min, max));
    }

    static Generator map(Slot slot, Generator key, Generator value) {
        int max = distinctAtMost(key, FEW, 1);
        List<ValueSeries> keys = elements(keys(slot), key, max);
        List<ValueSeries> values = elements(values(slot), value, max);
        Index length = Index.uniform(Index.salt(slot.salt(), "length"), max).plus(1);
        ValueSeries source = new ValueSeries(
                p -> {
                    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                    for (int i = 0; i < length.at(p); i++) {
                        map.put(keys.get(i).at(p), values.get(i).at(p));
                    }
                    return map;
                },
                p -> functions.map_from_arrays(
                        first(keys, length, keys(slot), p), first(values, length, values(slot), p)));
        return new Generator(
                source, null, Math.min(key.capacity(), value.capacity()) / max, () -> Edges.ofMap(key, value));
    }

    /**
     * The most elements, up to {@code wanted}, that can all differ; {@code unknown} if their values cannot be
     * enumerated.
     */
    static int distinctAtMost(Generator element, int wanted, int unknown) {
        Supplier<Domain> domain = element.domain();
        return domain == null ? unknown : (int) Math.min(wanted, domain.get().size());
    }

    /**
     * The value series of each element. Element k draws only from the values whose number is k modulo {@code count}, so
     * the elements of one array differ. One random offset per row, added to all, lets any value appear in any place.
     */
    private static List<ValueSeries> elements(Slot slot, Generator element, int count) {
        Domain domain = element.domain() == null ? null : element.domain().get();
        List<ValueSeries> elements = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            Index inTurn = Index.POSITION.times(count).plus(k);
            if (domain == null || domain.size() < count) {
                elements.add(element.source().at(inTurn));
            } else if (domain.ordered()) {
                elements.add(domain.values().at(inTurn.mod(domain.size())));
            } else {
                Index own = Index.uniform(Index.salt(slot.salt(), "element " + k), domain.size() / count);
                Index rotation = Index.uniform(slot.salt(), domain.size());
                elements.add(domain.values()
                        .at(own.times(count).plus(k).plus(rotation).mod(domain.size())));
            }
        }
        return elements;
    }

    private static List<@Nullable Object> first(List<ValueSeries> elements, long length, long position) {
        return elements.stream()
                .limit(length)
                .map(element -> element.at(position))
                .toList();
    }

    private static Column first(List<ValueSeries> elements, Index length, Slot slot, Column position) {
        Column all = functions.array(elements.stream()
                .map(element -> Columns.fit(element.at(position), slot))
                .toArray(Column[]::new));
        return functions.slice(all, lit(1), length.at(position).cast(DataTypes.IntegerType));
    }
}
