package dev.rowsmith.assertions.internal.spark;

import dev.rowsmith.values.Addressable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Finds maps with a key twice, as {@code from_json} makes them. A Java map would keep one entry and hide the other. */
final class RepeatedKeys {
    private RepeatedKeys() {}

    /** True for a row with such a map at any depth; empty if the frame has no maps. */
    static Optional<Column> in(Addressable source) {
        return anyField(source.schema(), source::column);
    }

    private static Optional<Column> in(Column value, DataType type) {
        if (!type.existsRecursively(MapType.class::isInstance)) return Optional.empty();
        if (type instanceof StructType struct) return anyField(struct, i -> value.getField(struct.fields()[i].name()));
        if (type instanceof ArrayType array) {
            return Optional.of(functions.exists(
                    value, item -> in(item, array.elementType()).orElseThrow()));
        }
        Column keys = functions.map_keys(value);
        Column repeated = functions.array_size(functions.array_distinct(keys)).lt(functions.array_size(keys));
        return Optional.of(in(functions.map_values(value), DataTypes.createArrayType(((MapType) type).valueType()))
                .map(repeated::or)
                .orElse(repeated));
    }

    private static Optional<Column> anyField(StructType struct, IntFunction<Column> field) {
        List<Column> clean = IntStream.range(0, struct.size())
                .filter(i -> struct.fields()[i].dataType().existsRecursively(MapType.class::isInstance))
                .mapToObj(i -> functions.not(
                        in(field.apply(i), struct.fields()[i].dataType()).orElseThrow()))
                .toList();
        return clean.isEmpty() ? Optional.empty() : Optional.of(functions.not(Conditions.all(clean)));
    }
}
