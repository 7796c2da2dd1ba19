package dev.rowsmith.assertions.internal.rule;

import dev.rowsmith.values.BadValueException;
import dev.rowsmith.values.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds what a path such as {@code items.price} names. It passes through arrays and map values. */
public final class ColumnPaths {
    private ColumnPaths() {}

    /** The exact names along the path, for each schema in which it leads somewhere. */
    static Set<List<String>> resolve(String option, String path, StructType... schemas) {
        Set<List<String>> found = new LinkedHashSet<>();
        String problem = "";
        for (StructType schema : schemas) {
            try {
                found.add(resolve(path, schema));
            } catch (BadValueException unknown) {
                if (problem.isEmpty()) problem = ": " + unknown.getMessage();
            }
        }
        if (found.isEmpty()) throw new IllegalArgumentException(option + problem);
        // Another letter case serves only where neither side has the name as it is spelled.
        return found.stream()
                .filter(names -> names.equals(Names.split(path, List.of())) || names.equals(List.of(path)))
                .findFirst()
                .map(Set::of)
                .orElse(found);
    }

    public static boolean exists(String path, StructType schema) {
        try {
            return !resolve(path, schema).isEmpty();
        } catch (BadValueException unknown) {
            return false;
        }
    }

    private static List<String> resolve(String path, StructType schema) {
        List<String> names = new ArrayList<>();
        DataType type = schema;
        for (String part : Names.split(path, List.of(schema.fieldNames()))) {
            if (!(innermost(type) instanceof StructType struct)) {
                throw new BadValueException(Names.display(names.get(names.size() - 1)) + " has no fields");
            }
            StructField field = find(struct, part);
            names.add(field.name());
            type = field.dataType();
        }
        return names;
    }

    private static StructField find(StructType struct, String name) {
        return Stream.concat(
                        Arrays.stream(struct.fields())
                                .filter(field -> field.name().equals(name)),
                        Arrays.stream(struct.fields())
                                .filter(field -> field.name().equalsIgnoreCase(name)))
                .findFirst()
                .orElseThrow(
                        () -> new BadValueException("there is " + Names.unknown(name, List.of(struct.fieldNames()))));
    }

    private static DataType innermost(DataType type) {
        if (type instanceof ArrayType array) return innermost(array.elementType());
        return type instanceof MapType map ? innermost(map.valueType()) : type;
    }
}
