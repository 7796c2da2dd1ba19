package dev.rowsmith.assertions;

import dev.rowsmith.assertions.internal.check.ColumnChecks;
import dev.rowsmith.assertions.internal.check.ConditionChecks;
import dev.rowsmith.assertions.internal.check.CountChecks;
import dev.rowsmith.assertions.internal.check.ErrorChecks;
import dev.rowsmith.assertions.internal.check.Expected;
import dev.rowsmith.assertions.internal.check.KeyChecks;
import dev.rowsmith.assertions.internal.check.OrderChecks;
import dev.rowsmith.assertions.internal.check.RowChecks;
import dev.rowsmith.assertions.internal.check.SchemaChecks;
import dev.rowsmith.assertions.internal.check.TableText;
import dev.rowsmith.assertions.internal.compare.Comparison;
import dev.rowsmith.assertions.internal.compare.DifferenceFrame;
import dev.rowsmith.assertions.internal.snapshot.Snapshot;
import dev.rowsmith.assertions.internal.spark.Frame;
import dev.rowsmith.assertions.internal.spark.SparkFailure.Phase;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.values.RowType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.error.AssertionErrorCreator;
import org.jspecify.annotations.Nullable;

/**
 * Checks on a DataFrame. The options are in {@link AbstractFrameAssert}.
 *
 * <p>A chain reads the rows once, and every check of rows fails if any of them cannot be computed. A failed verdict is
 * an {@code AssertionError}; a check that makes no sense is an {@code IllegalArgumentException}.
 *
 * <p>Where a method takes {@code rows}, each is a {@code row(...)}, a record, a bean, a factory's row spec (only the
 * fields that it sets are compared) or, for a frame of one column, a bare value. One frame may stand for them all.
 */
public class FrameAssert extends AbstractFrameAssert<FrameAssert, Dataset<?>> {
    /**
     * For AssertJ's soft proxies. Use {@link FrameAssertions#assertThatFrame(Dataset)}.
     *
     * @param frame the frame under test
     */
    public FrameAssert(@Nullable Dataset<?> frame) {
        super(frame);
    }

    /** An assertion on what a query builds, from a constructor that may be a soft proxy's. */
    static FrameAssert about(
            Supplier<? extends @Nullable Dataset<?>> query, Function<@Nullable Dataset<?>, FrameAssert> create) {
        Subject subject = new Subject(query).analysed();
        FrameAssert assertion = create.apply(subject.dataset());
        assertion.subject = subject;
        return assertion;
    }

    /** Checks that there is a frame and that it can be analysed. */
    @Override
    public FrameAssert isNotNull() {
        return check(Frame::schema);
    }

    /** Checks that there is no frame. One that could not be built is not null. */
    @Override
    public void isNull() {
        check(subject::requireNoFailure);
        super.isNull();
    }

    /** Checks that each of these frames has the same names and types, and other rows. */
    @Override
    public FrameAssert isNotIn(Object... others) {
        return isNotIn(Arrays.asList(others));
    }

    /** Checks that each of these frames has the same names and types, and other rows. */
    @Override
    public FrameAssert isNotIn(Iterable<?> others) {
        others.forEach(this::isNotEqualTo);
        return super.isNotIn(others);
    }

    /** Checks that every row can be computed, which a bare {@code count()} does not. */
    public FrameAssert isComputable() {
        return check(Frame::count);
    }

    /** Checks the number of rows. */
    public FrameAssert hasCount(long count) {
        return hasCountBetween(count, count);
    }

    /** Checks the number of rows, both bounds included. */
    public FrameAssert hasCountBetween(long least, long most) {
        return check(frame -> CountChecks.between(frame, least, most));
    }

    /** Checks that there are more rows than this. */
    public FrameAssert hasCountGreaterThan(long count) {
        return hasCountBetween(count + 1, Long.MAX_VALUE);
    }

    /** Checks that there are fewer rows than this. */
    public FrameAssert hasCountLessThan(long count) {
        return hasCountBetween(0, count - 1);
    }

    /** Checks that there are no rows. */
    public FrameAssert isEmpty() {
        return hasCount(0);
    }

    /** Checks that there is a row. */
    public FrameAssert isNotEmpty() {
        return hasCountGreaterThan(0);
    }

    /** Checks names and types against DDL such as {@code id INT, name STRING}. */
    public FrameAssert hasSchema(String ddl) {
        return hasSchema(RowType.ofDdl(ddl).declared());
    }

    /** Checks names and types. Char and varchar stand for string, as in any frame. */
    public FrameAssert hasSchema(StructType schema) {
        return check(frame ->
                SchemaChecks.requireSame(frame.schema(), RowType.of(schema).frameSchema(), options));
    }

    /** Checks that the columns have exactly these names, in this order. */
    public FrameAssert hasColumns(String... names) {
        return check(frame -> SchemaChecks.hasColumns(frame.schema(), List.of(names), options));
    }

    /** Checks that these columns are among the frame's. */
    public FrameAssert containsColumns(String... names) {
        return check(frame -> SchemaChecks.containsColumns(frame.schema(), List.of(names), options));
    }

    /** Checks that none of these columns is there, in any letter case. */
    public FrameAssert doesNotContainColumns(String... names) {
        return check(frame -> SchemaChecks.doesNotContainColumns(frame.schema(), List.of(names)));
    }

    /** Checks for the same names, types and rows, in any order. Rows a, a, b fail against a, b, b. */
    public FrameAssert hasSameRowsAs(@Nullable Dataset<?> expected) {
        return check(frame -> RowChecks.same(Expected.frame(frame, expected, options)));
    }

    /** Checks for the same names, types and rows, in the same order. */
    public FrameAssert hasSameRowsInOrderAs(@Nullable Dataset<?> expected) {
        return check(frame -> RowChecks.sameInOrder(Expected.frame(frame, expected, options)));
    }

    /** The same as {@link #hasSameRowsAs}: two frames are never equal as objects. */
    @Override
    public FrameAssert isEqualTo(@Nullable Object expected) {
        return hasSameRowsAs(asFrame(expected));
    }

    /** Checks for the same names and types, and other rows. */
    @Override
    public FrameAssert isNotEqualTo(@Nullable Object other) {
        return check(frame -> RowChecks.differs(Expected.frame(frame, asFrame(other), options)));
    }

    /** Checks for exactly these rows, in this order. */
    public FrameAssert containsExactly(@Nullable Object @Nullable ... rows) {
        return containsExactlyElementsOf(items(rows));
    }

    /** Checks for exactly these rows, in this order. */
    public FrameAssert containsExactlyElementsOf(Collection<?> rows) {
        return compare(rows, RowChecks::sameInOrder);
    }

    /** Checks for exactly these rows, each as often as it is given. */
    public FrameAssert containsExactlyInAnyOrder(@Nullable Object @Nullable ... rows) {
        return containsExactlyInAnyOrderElementsOf(items(rows));
    }

    /** Checks for exactly these rows, each as often as it is given. */
    public FrameAssert containsExactlyInAnyOrderElementsOf(Collection<?> rows) {
        return compare(rows, RowChecks::same);
    }

    /** Checks that these rows are among the frame's, each at least as often as it is given. */
    public FrameAssert contains(@Nullable Object @Nullable ... rows) {
        return compare(items(rows), RowChecks::contains);
    }

    /** Checks that no row matches any of these. */
    public FrameAssert doesNotContain(@Nullable Object @Nullable ... rows) {
        return compare(items(rows), RowChecks::doesNotContain);
    }

    /** Checks for exactly the rows of a Markdown table or of {@code show()} output, in any order. */
    public FrameAssert matchesTable(String table) {
        return compare(List.of(new TableText(table)), RowChecks::same);
    }

    /** Checks for exactly the rows of a Markdown table or of {@code show()} output, in their order. */
    public FrameAssert matchesTableInOrder(String table) {
        return compare(List.of(new TableText(table)), RowChecks::sameInOrder);
    }

    /**
     * Checks for the schema and rows that a snapshot file holds, in any order. A missing file fails. Only {@code
     * -Drowsmith.snapshots=update} writes one.
     */
    public FrameAssert matchesSnapshot(Path file) {
        return check(frame -> Snapshot.matches(frame, file, options));
    }

    /** Checks for one row of one column that holds this value. */
    public FrameAssert hasSingleValue(@Nullable Object value) {
        return check(frame -> RowChecks.single(frame, value, options));
    }

    /** Checks that no two rows have the same values in these columns. Two nulls are the same. */
    public FrameAssert hasUniqueKey(String... columns) {
        return check(frame -> KeyChecks.unique(frame, List.of(columns)));
    }

    /** Checks that each row's key is in another frame's columns of the same names. A key with a null passes. */
    public FrameAssert hasKeysIn(@Nullable Dataset<?> other, String... columns) {
        return hasKeysIn(other, List.of(columns), List.of(columns));
    }

    /** Checks that each row's key is in another frame, where its columns have other names. */
    public FrameAssert hasKeysIn(@Nullable Dataset<?> other, List<String> columns, List<String> otherColumns) {
        return check(frame -> KeyChecks.presentIn(frame, columns, frame.other("the other frame", other), otherColumns));
    }

    /** Checks that these columns, or all if none is given, hold no null. */
    public FrameAssert hasNoNulls(String... columns) {
        return check(frame -> ColumnChecks.noNulls(frame, List.of(columns)));
    }

    /** Checks that two columns of one type match in every row. Options name the first. */
    public FrameAssert hasEqualColumns(String column, String expectedColumn) {
        return check(frame -> ColumnChecks.equal(frame, column, expectedColumn, options));
    }

    /** Checks that a SQL condition is true for every row. Null is not true, and a frame with no rows passes. */
    public FrameAssert allMatch(String condition) {
        return check(frame -> ConditionChecks.all(frame, () -> functions.expr(condition), condition));
    }

    /** Checks that a condition is true for every row. Null is not true, and a frame with no rows passes. */
    public FrameAssert allMatch(Column condition) {
        return check(frame -> ConditionChecks.all(frame, () -> condition, condition.toString()));
    }

    /** Checks that a SQL condition is true for no row. */
    public FrameAssert noneMatch(String condition) {
        return check(frame -> ConditionChecks.none(frame, () -> functions.expr(condition), condition));
    }

    /** Checks that a condition is true for no row. */
    public FrameAssert noneMatch(Column condition) {
        return check(frame -> ConditionChecks.none(frame, () -> condition, condition.toString()));
    }

    /** Checks that a SQL condition is true for some row. */
    public FrameAssert anyMatch(String condition) {
        return check(frame -> ConditionChecks.any(frame, () -> functions.expr(condition), condition));
    }

    /** Checks that a condition is true for some row. */
    public FrameAssert anyMatch(Column condition) {
        return check(frame -> ConditionChecks.any(frame, () -> condition, condition.toString()));
    }

    /** Checks that the rows come in ascending order of these columns, nulls first. */
    public FrameAssert isSortedBy(String... columns) {
        return check(frame -> OrderChecks.sortedBy(frame, List.of(columns)));
    }

    /** Checks that the rows come in an order that {@code orderBy} could give them, as by {@code col("a").desc()}. */
    public FrameAssert isSortedBy(Column... order) {
        String text = Arrays.stream(order).map(Column::toString).collect(Collectors.joining(", "));
        return check(frame -> OrderChecks.sortedBy(frame, List.of(order), text, List.of()));
    }

    /** Checks that analysis fails with Spark's error condition, or one under it, such as {@code UNRESOLVED_COLUMN}. */
    public FrameAssert failsAnalysisWith(String condition) {
        return check(() -> ErrorChecks.failsWith(Phase.ANALYSIS, condition, subject::frame));
    }

    /** Checks that analysis passes and computing the rows fails with a condition such as {@code DIVIDE_BY_ZERO}. */
    public FrameAssert failsExecutionWith(String condition) {
        return check(() -> ErrorChecks.failsWith(Phase.EXECUTION, condition, subject::frame));
    }

    /** Goes on with AssertJ's list assertions on a column's values, in row order. */
    @CheckReturnValue
    public ColumnAssert extracting(String column) {
        // In a soft chain this call records a failure and returns; the list assertions then fail on null.
        isComputable();
        return new ColumnAssert(subject.column(column))
                .as(
                        info.hasDescription() ? "%s" : "column %s",
                        info.hasDescription() ? info.descriptionText() : column);
    }

    /**
     * Returns the rows without a match, and checks only the schemas. The columns are {@code difference} ("missing" or
     * "unexpected") and the structs {@code expected} and {@code actual}, one of which is null.
     */
    @CheckReturnValue
    public Dataset<Row> differencesFrom(@Nullable Dataset<?> expected) {
        return verdict(() -> DifferenceFrame.of(Expected.frame(subject.frame(), expected, options)));
    }

    private FrameAssert compare(Collection<?> rows, Consumer<Comparison> how) {
        return check(frame -> how.accept(Expected.rows(frame, new ArrayList<>(rows), options)));
    }

    private FrameAssert check(Consumer<Frame> check) {
        return check(() -> check.accept(subject.frame()));
    }

    private FrameAssert check(Runnable check) {
        return verdict(() -> {
            check.run();
            return this;
        });
    }

    /** Every failure passes through here. AssertJ's own method for the IDE's diff would expand a "%n" in the data. */
    private <T> T verdict(Supplier<T> work) {
        try {
            return work.get();
        } catch (CheckFailure failed) {
            AssertionError described = failure("%s", failed.getMessage());
            AssertionError error = failed.sides()
                    .map(sides -> new AssertionErrorCreator()
                            .assertionError(
                                    described.getMessage(), sides.actual(), sides.expected(), info.representation()))
                    .orElse(described);
            error.setStackTrace(described.getStackTrace());
            if (failed.getCause() != null) error.initCause(failed.getCause());
            throw error;
        }
    }

    private static List<?> items(@Nullable Object @Nullable [] rows) {
        return rows == null ? Collections.singletonList(null) : Arrays.asList(rows);
    }

    private static @Nullable Dataset<?> asFrame(@Nullable Object other) {
        if (other == null || other instanceof Dataset<?>) return (Dataset<?>) other;
        throw new IllegalArgumentException("A frame can be compared with a frame, not a "
                + other.getClass().getName() + "; use containsExactly for rows");
    }
}
