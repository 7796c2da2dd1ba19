package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.compare.Comparison;
import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Options.Flag;
import dev.rowsmith.assertions.internal.rule.StructRule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.values.RowType;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sets what a test expects, in any of its forms, beside the actual frame. */
public final class Expected {
    private Expected() {}

    public static Comparison frame(Frame actual, @Nullable Dataset<?> expected, Options options) {
        return frame(actual, actual.other("the expected frame", expected), options);
    }

    public static Comparison frame(Frame actual, Frame expected, Options options) {
        StructRule rule = SchemaChecks.requireSame(actual.schema(), expected.schema(), options);
        if (!options.has(Flag.ANY_TYPES)) return new Comparison(actual, expected, rule);
        return frame(actual, retyped(actual, expected, rule), options.copy().unset(Flag.ANY_TYPES));
    }

    /** A frame, table text, or any mix of rows, records, specs and single values. */
    public static Comparison rows(Frame actual, List<?> items, Options options) {
        if (items.size() == 1 && items.get(0) instanceof Dataset<?> frame) return frame(actual, frame, options);
        ExpectedRows rows = new ExpectedRows(actual, options);
        items.forEach(rows::add);
        return rows.comparison();
    }

    /** The expected frame with each value read, from its text, as the actual column's type. */
    private static Frame retyped(Frame actual, Frame expected, StructRule rule) {
        StructField[] fields = expected.schema().fields().clone();
        for (Member member : rule.members()) {
            StructField field = fields[member.expectedIndex()];
            DataType type = actual.schema().fields()[member.actualIndex()].dataType();
            if (!type.asNullable().equals(field.dataType().asNullable())) {
                fields[member.expectedIndex()] =
                        DataTypes.createStructField(field.name(), type.asNullable(), field.nullable());
            }
        }
        RowType type = RowType.of(new StructType(fields));
        if (type.frameSchema().equals(expected.schema())) return expected;
        List<Row> rows = expected.soundRows()
                .orElseThrow(() -> actual.limits()
                        .refuse("ignoringColumnTypes converts the expected frame on the client", "Cast its columns"));
        return Frame.ofRows(
                type,
                rows.stream().map(row -> retyped(row, expected.type(), type)).toList(),
                actual);
    }

    private static Row retyped(Row row, RowType from, RowType to) {
        Object[] values = new Object[to.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = row.get(i);
            boolean same = from.type(i).frameType().equals(to.type(i).frameType());
            try {
                values[i] = same || value == null
                        ? value
                        : to.accept(i, from.type(i).text(value), "an expected row");
            } catch (IllegalArgumentException unlike) {
                throw new CheckFailure("the actual type has no such value: " + unlike.getMessage());
            }
        }
        return RowFactory.create(values);
    }
}
