package dev.rowsmith.factory.internal.table;

import dev.rowsmith.factory.internal.source.Recipe;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A field whose Java or Scala type holds fewer values than its Spark type, such as an enum, which is a string in Spark.
 *
 * @param defaults gives only values that the type holds
 * @param objection why the type cannot hold a checked value that is not null, if it cannot
 */
public record TypeConstraint(Recipe defaults, Function<Object, Optional<String>> objection) {
    /** Refuses a column's value if some field in it would not decode. */
    static void check(Definition table, int column, @Nullable Object value, String origin) {
        table.typeConstraints().forEach((path, constraint) -> {
            if (path.get(0) == column) {
                constraint.check(path, 1, value).ifPresent(reason -> {
                    throw table.slot(path).refuse("cannot hold " + reason + ", in " + origin + ".");
                });
            }
        });
    }

    /** {@code value} is what the first {@code depth} steps of the path lead to. */
    private Optional<String> check(List<Integer> path, int depth, @Nullable Object value) {
        if (value == null) {
            return Optional.empty();
        }
        if (depth == path.size()) {
            return objection.apply(value);
        }
        return value instanceof List<?> elements
                ? elements.stream()
                        .flatMap(element -> check(path, depth, element).stream())
                        .findFirst()
                : check(path, depth + 1, ((Row) value).get(path.get(depth)));
    }
}
