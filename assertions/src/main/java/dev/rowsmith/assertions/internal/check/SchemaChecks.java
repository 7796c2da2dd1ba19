package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.report.CellTable;
import dev.rowsmith.assertions.internal.rule.Alignment;
import dev.rowsmith.assertions.internal.rule.ColumnPaths;
import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Options.Flag;
import dev.rowsmith.assertions.internal.rule.Rule.Cell;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.assertions.internal.text.Words;
import dev.rowsmith.values.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Checks that need no rows. */
public final class SchemaChecks {
    private SchemaChecks() {}

    /** Returns the rule that compares rows of the two schemas. */
    public static StructRule requireSame(StructType actual, StructType expected, Options options) {
        Alignment alignment = Alignment.of(actual, expected, options);
        List<Cell> differences = alignment.differences();
        if (differences.isEmpty()) return alignment.rule();
        throw new CheckFailure(
                "the schema differs in " + Words.count(differences.size(), "place") + "\n\n"
                        + CellTable.ofSchema(differences),
                new CheckFailure.Sides(expected.treeString(), actual.treeString()));
    }

    /** The names of the top-level columns, whatever their types. */
    public static void hasColumns(StructType actual, List<String> names, Options options) {
        List<String> found = List.of(actual.fieldNames());
        Options asked = new Options();
        Stream.of(Flag.ANY_COLUMN_ORDER, Flag.ANY_NAME_CASE)
                .filter(options::has)
                .forEach(asked::set);
        if (Alignment.of(untyped(found), untyped(names), asked).differences().isEmpty()) return;
        List<String> missing = without(names, found, options);
        List<String> unexpected = without(found, names, options);
        List<String> parts = new ArrayList<>();
        if (!missing.isEmpty()) parts.add("missing " + Names.list(missing));
        if (!unexpected.isEmpty()) parts.add("unexpected " + Names.list(unexpected));
        throw new CheckFailure(
                "the columns differ: " + (parts.isEmpty() ? "their order or number" : String.join("; ", parts))
                        + "\n  expected: " + Names.list(names) + "\n    actual: " + Names.list(found),
                new CheckFailure.Sides(String.join("\n", names), String.join("\n", found)));
    }

    public static void containsColumns(StructType actual, List<String> names, Options options) {
        Offending.requireNames("containsColumns", names);
        List<String> missing = without(names, List.of(actual.fieldNames()), options).stream()
                .filter(path -> Names.split(path, List.of(actual.fieldNames())).size() == 1
                        || !ColumnPaths.exists(path, actual))
                .toList();
        if (missing.isEmpty()) return;
        throw new CheckFailure("the frame lacks " + Names.list(missing) + "; its columns are "
                + Names.list(List.of(actual.fieldNames())));
    }

    /** Spark finds a column in any letter case, so none of them may be there. */
    public static void doesNotContainColumns(StructType actual, List<String> names) {
        Offending.requireNames("doesNotContainColumns", names);
        List<String> present =
                names.stream().filter(path -> ColumnPaths.exists(path, actual)).toList();
        if (!present.isEmpty()) throw new CheckFailure("the frame should not have " + String.join(", ", present));
    }

    private static List<String> without(List<String> names, List<String> others, Options options) {
        Set<String> known =
                options.has(Flag.ANY_NAME_CASE) ? new TreeSet<>(String.CASE_INSENSITIVE_ORDER) : new HashSet<>();
        known.addAll(others);
        return names.stream().filter(name -> !known.contains(name)).toList();
    }

    private static StructType untyped(List<String> names) {
        return new StructType(names.stream()
                .map(name -> DataTypes.createStructField(name, DataTypes.NullType, true))
                .toArray(StructField[]::new));
    }
}
