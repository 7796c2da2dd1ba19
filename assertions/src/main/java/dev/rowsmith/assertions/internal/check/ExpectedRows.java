package dev.rowsmith.assertions.internal.check;

import dev.rowsmith.assertions.internal.compare.Comparison;
import dev.rowsmith.assertions.internal.rule.Alignment;
import dev.rowsmith.assertions.internal.rule.Options;
import dev.rowsmith.assertions.internal.rule.Options.Mark;
import dev.rowsmith.assertions.internal.rule.Rule;
import dev.rowsmith.assertions.internal.rule.StructRule.Member;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.factory.AnySpec;
import dev.rowsmith.factory.internal.fixture.FixtureReader;
import dev.rowsmith.factory.internal.fixture.FixtureRows;
import dev.rowsmith.values.Names;
import dev.rowsmith.values.Records;
import dev.rowsmith.values.RowType;
import dev.rowsmith.values.StructValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes expected rows that a test spells out through the value model, into the actual frame's columns. */
final class ExpectedRows {
    private final Frame actual;
    private final StructType schema;
    private final Options options;

    /** Every column takes a null here: expecting one where none can be is a wrong verdict, not bad input. */
    private final RowType type;

    private final List<Integer> compared;
    private final RowType comparedType;
    private final List<Object[]> rows = new ArrayList<>();

    ExpectedRows(Frame actual, Options options) {
        this.actual = actual;
        this.schema = actual.schema();
        this.options = options;
        this.type = RowType.of(new StructType(IntStream.range(0, schema.size())
                        .mapToObj(i -> fieldOf(actual, i))
                        .toArray(StructField[]::new))
                .asNullable());
        this.compared = Alignment.of(schema, schema, options).rule().members().stream()
                .map(Member::actualIndex)
                .toList();
        this.comparedType = compared.size() == type.size()
                ? type
                : RowType.of(new StructType(
                        compared.stream().map(i -> type.declared().fields()[i]).toArray(StructField[]::new)));
    }

    /**
     * Expected text is padded for a CHAR column, as the column's own was. A union keeps its first side's declared
     * length, though, so the length counts only if every value has it.
     */
    private static StructField fieldOf(Frame actual, int column) {
        StructField field = actual.schema().fields()[column];
        if (!(field.dataType() instanceof StringType)) return field;
        if (actual.type().declared().fields()[column].dataType() instanceof CharType fixed) {
            Predicate<Row> padded = row ->
                    row.isNullAt(column) || row.getString(column).codePoints().count() == fixed.length();
            Supplier<Frame> others = () -> Offending.inSpark(
                    actual,
                    source -> source.frame()
                            .filter(functions.length(source.column(column)).notEqual(fixed.length())));
            if (actual.rows()
                    .map(rows -> rows.stream().allMatch(padded))
                    .orElseGet(() -> others.get().count() == 0)) return field;
        }
        return DataTypes.createStructField(field.name(), field.dataType(), true);
    }

    void add(@Nullable Object item) {
        if (item instanceof AnySpec spec) spec.assignments().forEach(this::addSpec);
        else if (item instanceof TableText table) addTable(table.text());
        else addRow(comparedType.acceptRow(comparedValues(item), where()));
    }

    private String where() {
        return "expected row " + (rows.size() + 1);
    }

    /** A row may give every column, or only those that are compared. */
    private Object comparedValues(@Nullable Object item) {
        if (item instanceof Row row) {
            if (row.length() == type.size())
                return compared.stream().map(type.valuesOf(row)::get).toList();
            List<Integer> selected = options.paths(Mark.SELECTED).stream()
                    .map(path -> type.indexOf(Names.split(path, type.names()).get(0)))
                    .distinct()
                    .toList();
            if (selected.equals(selected.stream().sorted().toList())) return row;
            throw new IllegalArgumentException(
                    "The values of " + where()
                            + " could follow the frame's order or that of comparingOnlyColumns; name the columns in the frame's order");
        }
        if (item != null && Records.hasNamedValues(item)) {
            Map<String, @Nullable Object> values = Records.values(item);
            values.keySet().removeIf(name -> !compared.contains(type.indexOfJavaName(name)));
            return values;
        }
        if (compared.size() == 1) return Collections.singletonList(item);
        throw new IllegalArgumentException(where() + " is "
                + (item == null ? "null" : "a " + item.getClass().getSimpleName())
                + "; give each row as row(...), a record or a spec, and a collection of rows to an ElementsOf method");
    }

    private void addRow(Row comparedValues) {
        Object[] values = new Object[type.size()];
        for (int i = 0; i < compared.size(); i++) values[compared.get(i)] = comparedValues.get(i);
        rows.add(values);
    }

    private void addTable(String text) {
        FixtureRows table = FixtureReader.ofText(type, text).partialRows();
        List<String> lacking = compared.stream()
                .filter(i -> !table.columns().contains(i))
                .map(type::name)
                .toList();
        if (!lacking.isEmpty()) {
            throw new IllegalArgumentException("The expected table lacks " + Names.list(lacking)
                    + ". Add it, or leave it out with ignoringColumns.");
        }
        for (Row row : table.rows())
            addRow(RowFactory.create(compared.stream().map(row::get).toArray()));
    }

    private void addSpec(Map<String, @Nullable Object> assignments) {
        Object[] values = unset(type);
        assignments.forEach((path, value) -> set(values, type, Names.split(path, type.names()), value));
        addRow(RowFactory.create(compared.stream().map(i -> values[i]).toArray()));
    }

    private void set(Object[] values, RowType within, List<String> path, @Nullable Object value) {
        int index = within.indexOf(path.get(0));
        if (path.size() == 1) {
            values[index] = within.accept(index, value, where());
            return;
        }
        if (!(within.type(index) instanceof StructValues struct)) {
            throw new IllegalArgumentException(where() + ": " + Names.display(within.name(index)) + " has no fields");
        }
        Object[] fields = unset(struct.fields());
        if (values[index] instanceof Row earlier) Arrays.setAll(fields, earlier::get);
        set(fields, struct.fields(), path.subList(1, path.size()), value);
        values[index] = RowFactory.create(fields);
    }

    private static Object[] unset(RowType type) {
        return Collections.nCopies(type.size(), Rule.UNSET).toArray();
    }

    /** A column that no spec sets is not compared, and one that only some set is compared where they do. */
    Comparison comparison() {
        Options narrowed = options.copy().set(Options.Flag.IDLE_OPTIONS);
        for (int column : compared) {
            if (rows.stream().noneMatch(row -> Rule.isPartial(row[column]))) continue;
            boolean neverSet = rows.stream().allMatch(row -> Rule.UNSET.equals(row[column]));
            narrowed.add("a row spec", neverSet ? Mark.IGNORED : Mark.PARTLY_SET, type.name(column));
            if (neverSet) rows.forEach(row -> row[column] = null);
        }
        Frame expected =
                Frame.ofRows(type, rows.stream().map(RowFactory::create).toList(), actual);
        return new Comparison(
                actual, expected, Alignment.of(schema, schema, narrowed).rule());
    }
}
