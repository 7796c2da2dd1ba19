package dev.rowsmith.assertions.internal.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.assertions.internal.rule.Alignment;
import dev.rowsmith.assertions.internal.rule.Rule;
import dev.rowsmith.assertions.internal.rule.Side;
import dev.rowsmith.assertions.internal.text.CheckFailure;
import dev.rowsmith.values.Addressable;
import dev.rowsmith.values.Names;
import dev.rowsmith.values.RowType;
import dev.rowsmith.values.Rows;
import dev.rowsmith.values.StructValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One analysed frame and what is known of it so far. Each fact costs at most one action, however long the chain. */
public final class Frame {
    private final String name;
    private final RowType type;
    private final Limits limits;
    private final Supplier<Dataset<?>> source;
    private @Nullable Dataset<?> dataset;
    private @Nullable FirstRows firstRows;
    private @Nullable CheckFailure failure;
    private long count = -1;

    private Frame(String name, RowType type, Limits limits, Supplier<Dataset<?>> source) {
        this.name = name;
        this.type = type;
        this.limits = limits;
        this.source = source;
    }

    /**
     * A frame whose rows Spark will compute.
     *
     * @param name what messages call it
     */
    public static Frame of(String name, Dataset<?> dataset, StructType schema, Limits limits) {
        return new Frame(name, RowType.of(schema), limits, () -> dataset);
    }

    /** Checked rows on the client. They go to the session only if Spark has to compare them. */
    public static Frame ofRows(RowType type, List<Row> rows, Frame beside) {
        Frame frame = new Frame(
                "the expected frame",
                type,
                beside.limits,
                () -> Rows.toFrame(
                        beside.session(),
                        type,
                        rows.stream().map(Frame::withoutUnset).toList()));
        frame.firstRows = new FirstRows(rows, true);
        return frame;
    }

    private static Row withoutUnset(Row row) {
        return RowFactory.create(IntStream.range(0, row.length())
                .mapToObj(i -> Rule.isPartial(row.get(i)) ? null : row.get(i))
                .toArray());
    }

    /** Whether these are expected rows with values left unset. Spark sees nulls in their place. */
    public boolean isPartial() {
        return firstRows != null && firstRows.rows().stream().anyMatch(Rule::isPartial);
    }

    /** Another frame of the same check. One that a factory made needs neither analysis nor an action. */
    public Frame other(String otherName, @Nullable Dataset<?> other) {
        if (other == null) throw new CheckFailure(otherName + " is null");
        return Rows.known(other)
                .map(known -> ofRows(RowType.of(known.schema()), known.rows(), this))
                .orElseGet(() -> of(otherName, other, SparkErrors.analysing(otherName, other::schema), limits));
    }

    /** Some rows of this frame, with all its columns. */
    public Frame part(Supplier<Dataset<?>> rows) {
        return new Frame(name, type, new Limits(limits.rows(), limits.bytes(), true), rows);
    }

    /** The same frame under other limits, keeping what has been read whole. */
    public Frame with(Limits other) {
        Frame frame = new Frame(name, type, other, this::dataset);
        if (firstRows != null && firstRows.complete()) frame.firstRows = firstRows;
        frame.count = count;
        return frame;
    }

    public RowType type() {
        return type;
    }

    public StructType schema() {
        return type.frameSchema();
    }

    public Limits limits() {
        return limits;
    }

    public Dataset<?> dataset() {
        if (dataset == null) dataset = run(source);
        return dataset;
    }

    public Addressable addressable() {
        return Addressable.of(dataset(), type);
    }

    public SparkSession session() {
        return dataset().sparkSession();
    }

    /** Runs Spark work on this frame, turning Spark's errors into failures. */
    public <T> T run(Supplier<T> work) {
        if (failure != null) throw failure;
        return SparkErrors.running(name, work);
    }

    /** All the rows, if the client may hold them. */
    public Optional<List<Row>> rows() {
        if (firstRows == null && !(limits.probe() && isCollectable())) return Optional.empty();
        return firstRows().complete() ? Optional.of(firstRows().rows()) : Optional.empty();
    }

    /** The rows, if the client may hold them and none lost anything on its way here. */
    public Optional<List<Row>> soundRows() {
        StructValues values = type.asValue();
        return rows().filter(rows -> !firstRows().lossy() && rows.stream().noneMatch(values::mayBeDamaged));
    }

    /** Connect cannot send a calendar interval, and both engines must give one verdict. */
    private boolean isCollectable() {
        return !schema().existsRecursively(DataTypes.CalendarIntervalType::equals);
    }

    public Sample sample() {
        return Sample.of(firstRows());
    }

    /** The first rows. */
    public FirstRows firstRows() {
        if (!isCollectable()) return new FirstRows(List.of(), false);
        if (firstRows == null) firstRows = once(() -> FirstRows.read(dataset(), type, limits));
        return firstRows;
    }

    /** The number of rows, each computed in full. A bare {@code count()} would skip a column that throws. */
    public long count() {
        if (count < 0)
            count = rows().map(rows -> (long) rows.size()).orElseGet(() -> once(() -> countWhere(lit(true))));
        return count;
    }

    /** The number of rows for which a condition is true, with every row computed in full. */
    public long countWhere(Column condition) {
        return run(() -> {
            Dataset<?> flagged = dataset().select(col("*"), condition.as(Names.positional(type.size())));
            Addressable rows = Addressable.of(
                    flagged, RowType.of(schema().add(Names.positional(type.size()), DataTypes.BooleanType)));
            Column hash = new Hashes(rows, Alignment.plain(schema()), Side.ACTUAL).whole(0);
            Row totals = rows.frame()
                    .agg(functions.count_if(rows.column(type.size())), functions.count(lit(1)), functions.bit_xor(hash))
                    .collectAsList()
                    .get(0);
            count = totals.getLong(1);
            return totals.getLong(0);
        });
    }

    /** A query that failed is not run again by the next check of a soft chain. */
    private <T> T once(Supplier<T> work) {
        try {
            return run(work);
        } catch (CheckFailure failed) {
            failure = failed;
            throw failed;
        }
    }

    /** The frame with a last column that numbers its rows from 1. In Spark, all rows pass through one task for it. */
    public Frame numbered() {
        String position = "row";
        while (type.has(position)) position += "_";
        RowType wider = RowType.of(schema().add(position, DataTypes.LongType));
        String column = position;
        Frame frame = new Frame(name, wider, limits, () -> {
            Dataset<Row> withId = dataset()
                    .select(col("*"), functions.monotonically_increasing_id().as(column));
            return withId.withColumn(
                    column,
                    functions.count(lit(1)).over(Window.orderBy(column).rowsBetween(Window.unboundedPreceding(), 0)));
        });
        frame.firstRows = new FirstRows(
                soundRows().map(Frame::numbered).orElse(List.of()), soundRows().isPresent());
        return frame;
    }

    private static List<Row> numbered(List<Row> rows) {
        List<Row> numbered = new ArrayList<>();
        for (Row row : rows) {
            Object[] values = new Object[row.length() + 1];
            Arrays.setAll(values, i -> i < row.length() ? row.get(i) : Long.valueOf(numbered.size() + 1L));
            numbered.add(RowFactory.create(values));
        }
        return numbered;
    }
}
