package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Rule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.spark.Closeness;
import dev.rowsmith.assertions.internal.spark.Conditions;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.spark.Hashes;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.assertions.internal.text.Words;
import dev.rowsmith.values.Names;
import dev.rowsmith.values.ValueType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Checks of single columns. */
public final class ColumnChecks {
    private ColumnChecks() {}

    /** All columns, if none is named. */
    public static void noNulls(Frame frame, List<String> names) {
        List<Integer> columns = names.isEmpty()
                ? IntStream.range(0, frame.type().size()).boxed().toList()
                : Offending.columns(frame, "hasNoNulls", names);
        Frame offenders = frame.rows()
                .map(rows -> Frame.ofRows(
                        frame.type(),
                        rows.stream()
                                .filter(row -> columns.stream().anyMatch(row::isNullAt))
                                .toList(),
                        frame))
                .orElseGet(() -> Offending.inSpark(
                        frame,
                        source -> source.frame()
                                .filter(functions.not(Conditions.all(columns.stream()
                                        .map(i -> source.column(i).isNotNull())
                                        .toList())))));
        if (offenders.count() == 0) return;
        List<Integer> withNulls = columns.stream()
                .filter(i -> offenders.firstRows().rows().stream().anyMatch(row -> row.isNullAt(i)))
                .toList();
        String where = withNulls.isEmpty()
                ? ""
                : " in " + Names.list(withNulls.stream().map(frame.type()::name).toList());
        Offending.requireNone(
                frame, offenders, count -> Words.agree(count, " has", " have") + " a null" + where, withNulls);
    }

    /** The second column is the expected one. */
    public static void equal(Frame frame, String name, String otherName, Options options) {
        int mine = frame.type().indexOf(name);
        int theirs = frame.type().indexOf(otherName);
        if (mine == theirs)
            throw new IllegalArgumentException("hasEqualColumns was given " + name + " twice, so it could never fail");
        Member pair = new Member(
                name, mine, theirs, ruleFor(frame.schema(), mine, frame.schema().fields()[theirs], options), false);
        UnaryOperator<List<Row>> unequal =
                rows -> rows.stream().filter(row -> !pair.matches(row, row)).toList();
        Frame offenders = frame.soundRows()
                .map(rows -> Frame.ofRows(frame.type(), unequal.apply(rows), frame))
                .orElseGet(() -> {
                    Frame suspects = Offending.inSpark(
                            frame, source -> source.frame().filter(functions.not(Closeness.surelyMatch(source, pair))));
                    if (Hashes.decide(pair.rule())) return suspects;
                    List<Row> proven = unequal.apply(suspects.firstRows().rows());
                    if (suspects.soundRows().isPresent()) return Frame.ofRows(frame.type(), proven, frame);
                    if (proven.isEmpty())
                        throw frame.limits()
                                .refuse(
                                        "Spark cannot decide these columns, and too many rows are left",
                                        "Use a tolerance in place of a comparator");
                    throw new CheckFailure("up to "
                            + Offending.failure(
                                            frame,
                                            suspects.count(),
                                            proven,
                                            verdict(name, otherName),
                                            List.of(mine, theirs))
                                    .getMessage());
                });
        Offending.requireNone(frame, offenders, count -> verdict(name, otherName), List.of(mine, theirs));
    }

    private static String verdict(String name, String otherName) {
        return ": " + Names.display(name) + " differs from " + Names.display(otherName);
    }

    /** The rule for one of a frame's columns and another of the same type, whatever its name. */
    static Rule ruleFor(StructType schema, int column, StructField expected, Options options) {
        StructField[] other = schema.fields().clone();
        other[column] =
                new StructField(other[column].name(), expected.dataType(), expected.nullable(), expected.metadata());
        return SchemaChecks.requireSame(
                        schema, new StructType(other), options.copy().unset(Options.Flag.ANY_TYPES))
                .members()
                .stream()
                .filter(member -> member.actualIndex() == column)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        Names.display(other[column].name()) + " is ignored, so it cannot be compared"))
                .rule();
    }

    /** A column's values, in row order. */
    public static List<@Nullable Object> values(Frame frame, int column) {
        List<Row> rows = frame.firstRows().rows();
        if (!frame.firstRows().complete())
            throw frame.limits().refuse("extracting needs every row", "Use allMatch or a filter");
        ValueType type = frame.type().type(column);
        if (type.frameType().existsRecursively(DayTimeIntervalType.class::isInstance)
                && rows.stream().anyMatch(row -> type.mayBeDamaged(row.get(column)))) {
            throw new IllegalStateException(
                    "extracting cannot read an interval over 292 years, as Connect clamps it. Cast it to a string.");
        }
        return rows.stream().<@Nullable Object>map(row -> row.get(column)).toList();
    }
}
