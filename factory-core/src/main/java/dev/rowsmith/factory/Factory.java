package dev.rowsmith.factory;

import dev.rowsmith.factory.internal.source.Lazy;
import dev.rowsmith.factory.internal.table.BulkMaker;
import dev.rowsmith.factory.internal.table.Definition;
import dev.rowsmith.factory.internal.table.Family;
import dev.rowsmith.factory.internal.table.FieldPath;
import dev.rowsmith.factory.internal.table.Plan;
import dev.rowsmith.factory.internal.table.RecordSchemas;
import dev.rowsmith.factory.internal.table.RowMaker;
import dev.rowsmith.values.RowType;
import dev.rowsmith.values.Rows;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Makes the rows of one table, from three to a billion. A column that nothing sets gets a plausible default that depends
 * only on the seed, the column's name and the row's position.
 *
 * <pre>{@code
 * Factory payments = Factory.of("id BIGINT NOT NULL, amount DECIMAL(18,2), paid_on DATE");
 * payments.rows(RowSpec.with("amount", "9.99"));
 * payments.withSeed(7).generate(50_000_000L);
 * }</pre>
 *
 * <p>Factories are immutable and safe to share between threads: each {@code with} method derives a new one. Methods
 * without a session use the thread's active one. Bad input throws {@link IllegalArgumentException}.
 */
public final class Factory {
    private final Definition table;
    private final Map<String, RowSpec> traits;
    private final Supplier<Plan> rowPlan;
    private final Supplier<Plan> bulkPlan;

    private Factory(Definition table, Map<String, RowSpec> traits) {
        this.table = table;
        this.traits = traits;
        this.rowPlan = new Lazy<>(() -> Family.forRows(table));
        this.bulkPlan = new Lazy<>(() -> Family.forBulk(table));
    }

    /** A factory for columns such as {@code id BIGINT NOT NULL, name STRING}. */
    public static Factory of(String ddl) {
        return new Factory(new Definition(RowType.ofDdl(ddl)), Map.of());
    }

    /** A factory for a schema. */
    public static Factory of(StructType schema) {
        return new Factory(new Definition(RowType.of(schema)), Map.of());
    }

    /** A factory with a column per record component. Primitives are NOT NULL, and enums are strings. */
    public static Factory of(Class<? extends Record> record) {
        return new Factory(RecordSchemas.define(record), Map.of());
    }

    /** A factory with the name and schema of a live table or view. No row is read. */
    public static Factory ofTable(String name) {
        return ofTable(Rows.activeSession(), name);
    }

    /** The same on the given session. */
    public static Factory ofTable(SparkSession spark, String name) {
        return of(spark.table(name).schema()).named(name);
    }

    /** Names the table as SQL knows it. Related tables need a name. */
    public Factory named(String name) {
        return with(table.withName(name));
    }

    /** Adds columns at the end. The values of the others stay as they are. */
    public Factory withColumns(String ddl) {
        return with(table.withColumns(RowType.ofDdl(ddl)));
    }

    /** Replaces the default of a column or a nested field with a constant or with {@link Values}. */
    public Factory withDefault(String path, @Nullable Object value) {
        return with(table.withRule(path, (value instanceof Values values ? values : Values.constant(value)).rule()));
    }

    /** Makes this share of a field's defaults null, from 0 to 1. */
    public Factory withNullRate(String path, double rate) {
        return with(table.withNullRate(path, rate));
    }

    /** Declares the key, which is unique and which foreign keys refer to. Without one, a column named id is the key. */
    public Factory withKey(String... columns) {
        return with(table.withKey(List.of(columns)));
    }

    /** Declares that these columns, taken together, are unique too. */
    public Factory withUnique(String... columns) {
        return with(table.withUnique(List.of(columns)));
    }

    /** Declares that these columns refer to the parent's key. */
    public Factory withForeignKey(Factory parent, String... columns) {
        return withForeignKey(ForeignKey.to(parent, columns));
    }

    /** Declares a foreign key with options, in place of any on the same columns. */
    public Factory withForeignKey(ForeignKey key) {
        return with(key.addTo(table));
    }

    /** Declares that these columns refer to this table's own key. The default rows form a tree. */
    public Factory withSelfReference(String... columns) {
        return with(table.withReference(null, List.of(columns), List.of(), 0));
    }

    /** Sets how many rows a parent, or a parent's parent, has in bulk data. The default is 1,000. */
    public Factory withParentRows(Factory parent, long rows) {
        return with(table.withParentRows(parent.table, rows));
    }

    /** Names a set of values, for {@link #trait}. */
    public Factory withTrait(String name, AnySpec values) {
        Map<String, RowSpec> more = new LinkedHashMap<>(traits);
        more.put(name, values.untyped().asTrait());
        return new Factory(table, more);
    }

    /** Gives other defaults. Keys and sequences stay as they are. */
    public Factory withSeed(long seed) {
        return with(table.withSettings(root -> root.withSeed(seed)));
    }

    /** Sets Datafaker's locale, which is en-US by default, whatever the machine's. */
    public Factory withLocale(Locale locale) {
        return with(table.withSettings(root -> root.withLocale(locale)));
    }

    /** Reads the clock once, now. Default dates lie around that instant, which is otherwise 2025-01-01T00:00Z. */
    public Factory withClock(Clock clock) {
        return with(table.withSettings(root -> root.withNow(clock.instant())));
    }

    /** The schema of this factory's frames, in which char and varchar are strings. */
    public StructType schema() {
        return table.type().frameSchema();
    }

    /** The schema as it was declared. */
    public StructType declaredSchema() {
        return table.type().declared();
    }

    /** A typed field of this table. */
    public <T> Field<T> field(String path, Class<T> type) {
        FieldPath.resolve(table.type(), path);
        return Field.of(path, type);
    }

    /** A row with the values of these traits. What the test sets on it afterwards wins. */
    public RowSpec trait(String... names) {
        RowSpec spec = RowSpec.defaults();
        for (String name : names) {
            RowSpec trait = traits.get(name);
            if (trait == null) {
                throw new IllegalArgumentException("There is no trait " + name + ". The traits of " + table.label()
                        + " are " + traits.keySet() + ".");
            }
            spec = spec.and(trait);
        }
        return spec;
    }

    /** A frame with the rows of each spec, in order. No spec means one default row. */
    public Dataset<Row> rows(AnySpec... specs) {
        return rows(RowSpec.orDefaults(specs));
    }

    /** The same on the given session. */
    public Dataset<Row> rows(SparkSession spark, AnySpec... specs) {
        return rows(spark, RowSpec.orDefaults(specs));
    }

    /** A frame with the rows of each spec. An empty list gives no rows. */
    public Dataset<Row> rows(List<? extends AnySpec> specs) {
        return rows(Rows.activeSession(), specs);
    }

    /** The same on the given session. */
    public Dataset<Row> rows(SparkSession spark, List<? extends AnySpec> specs) {
        return Rows.toFrame(spark, table.type(), RowMaker.make(plan(), RowSpec.requests(specs), () -> spark));
    }

    /** A frame with no rows. */
    public Dataset<Row> empty() {
        return rows(List.of());
    }

    /** The same on the given session. */
    public Dataset<Row> empty(SparkSession spark) {
        return rows(spark, List.of());
    }

    /** These rows and every row that they refer to. {@link Scenario} takes rows of several tables. */
    public Tables related(AnySpec... specs) {
        return Scenario.of(this, specs).tables();
    }

    /** The same on the given session. */
    public Tables related(SparkSession spark, AnySpec... specs) {
        return Scenario.of(this, specs).tables(spark);
    }

    /** Default rows, computed by Spark's executors. They are the same for any engine, partition count and action. */
    public Dataset<Row> generate(long rows) {
        return generate(Rows.activeSession(), rows);
    }

    /** The same on the given session, in one partition per million rows. */
    public Dataset<Row> generate(SparkSession spark, long rows) {
        return generate(spark, rows, BulkMaker.partitionsFor(rows));
    }

    /** The same in the given number of partitions. */
    public Dataset<Row> generate(SparkSession spark, long rows, int partitions) {
        return BulkMaker.generate(spark, bulkPlan.get(), rows, partitions);
    }

    /** Generates this table and all that it refers to, in the sizes of {@link #withParentRows}. */
    public Tables generateRelated(long rows) {
        return generateRelated(Rows.activeSession(), rows);
    }

    /** The same on the given session. */
    public Tables generateRelated(SparkSession spark, long rows) {
        return new Tables(BulkMaker.generateRelated(spark, bulkPlan.get(), rows));
    }

    /** The rows of {@code generate} as a streaming frame, this many in each micro-batch. */
    public Dataset<Row> stream(long rowsPerBatch) {
        return stream(Rows.activeSession(), rowsPerBatch);
    }

    /** The same on the given session. */
    public Dataset<Row> stream(SparkSession spark, long rowsPerBatch) {
        return BulkMaker.stream(spark, bulkPlan.get(), rowsPerBatch);
    }

    /**
     * Makes default rows and a row of each trait. Only SQL-derived columns and children need a session.
     *
     * @throws AssertionError that lists every fault
     */
    public void lint() {
        Lint.check(table, traits, Rows::activeSession);
    }

    Definition definition() {
        return table;
    }

    Plan plan() {
        return rowPlan.get();
    }

    private Factory with(Definition changed) {
        return new Factory(changed, traits);
    }
}
