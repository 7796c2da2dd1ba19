package dev.rowsmith.factory;

import static java.util.Objects.requireNonNull;

import dev.rowsmith.factory.internal.sql.SqlRequest;
import dev.rowsmith.factory.internal.sql.SqlRewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Temp views whose names are issued once and never replaced, so a frame built on one reads the same rows on Classic
 * and on Connect. Closing drops them all. Safe to share between threads.
 *
 * <pre>{@code
 * try (TempViews views = TempViews.of(spark)) {
 *   String name = views.register("order_lines", lines);
 *   Dataset<Row> shipped = spark.sql("SELECT * FROM " + name + " WHERE status = 'SHIPPED'");
 * }
 * }</pre>
 */
public final class TempViews implements AutoCloseable {
    private final SparkSession spark;
    private final List<String> issued = new ArrayList<>();
    private boolean closed;

    private TempViews(SparkSession spark) {
        this.spark = spark;
    }

    /** Views in the given session. Nothing is sent to Spark until the first one is registered. */
    public static TempViews of(SparkSession spark) {
        return new TempViews(requireNonNull(spark, "spark is null"));
    }

    /**
     * Registers the frame under a new name: the prefix, an underscore and 32 hex digits. Each character of the prefix
     * that SQL would need quoted becomes an underscore, so the name can go into SQL as it is.
     *
     * @throws IllegalArgumentException if the frame belongs to another session
     * @throws IllegalStateException if these views are closed
     */
    public synchronized String register(String prefix, Dataset<?> frame) {
        requireOpen();
        requireOwn(requireNonNull(prefix, "prefix is null"), frame);
        String name = prefix.replaceAll("\\W", "_") + "_"
                + UUID.randomUUID().toString().replace("-", "");
        TempViews.<RuntimeException>create(name, frame);
        issued.add(name);
        return name;
    }

    /**
     * Runs SQL text as it ships, with each named table standing for its frame. Names have one, two or three parts and
     * are spelled as in SQL. Tables that are not given are left alone.
     *
     * <pre>{@code
     * views.sql("SELECT * FROM silver.fx_rate WHERE currency = 'USD'", Map.of("silver.fx_rate", rates));
     * }</pre>
     *
     * @throws IllegalArgumentException before anything runs, if the SQL never reads a given table or would write to one
     */
    public Dataset<Row> sql(String text, Map<String, ? extends Dataset<?>> tables) {
        return sql(text, tables, Map.of());
    }

    /** As {@link #sql(String, Map)}, with values for the named parameters in the text, such as {@code :day}. */
    public Dataset<Row> sql(String text, Map<String, ? extends Dataset<?>> tables, Map<String, ?> parameters) {
        return query(text).withTables(tables).withParameters(parameters).run();
    }

    /** As {@link #sql(String, Map)} over related tables, of which the SQL need read only one. */
    public Dataset<Row> sql(String text, Tables tables) {
        return sql(text, tables, Map.of());
    }

    /** As {@link #sql(String, Tables)}, with values for the named parameters in the text. */
    public Dataset<Row> sql(String text, Tables tables, Map<String, ?> parameters) {
        return query(text).withTables(tables).withParameters(parameters).run();
    }

    /** As {@link #sql(String, Map)}, for a Scala map. */
    public Dataset<Row> sql(String text, scala.collection.Map<String, ? extends Dataset<?>> tables) {
        return sql(text, CollectionConverters.asJava(tables));
    }

    /** As {@link #sql(String, Map, Map)}, for Scala maps. */
    public Dataset<Row> sql(
            String text,
            scala.collection.Map<String, ? extends Dataset<?>> tables,
            scala.collection.Map<String, ?> parameters) {
        return sql(text, CollectionConverters.asJava(tables), CollectionConverters.asJava(parameters));
    }

    /** As {@link #sql(String, Tables, Map)}, for a Scala map. */
    public Dataset<Row> sql(String text, Tables tables, scala.collection.Map<String, ?> parameters) {
        return sql(text, tables, CollectionConverters.asJava(parameters));
    }

    /**
     * The long form of {@code sql}, which can also run one common table expression (CTE) of the text, or let a frame
     * stand for one. Nothing runs until {@link SqlQuery#run} or {@link SqlQuery#cte}.
     */
    public SqlQuery query(String text) {
        return new SqlQuery(this, requireNonNull(text, "the SQL text is null"));
    }

    Dataset<Row> run(SqlRequest request) {
        requireOpen();
        request.tables().forEach(this::requireOwn);
        request.relatedTables().forEach(this::requireOwn);
        request.ctes().forEach(this::requireOwn);
        return spark.sql(SqlRewriter.rewrite(spark, request, this::register), request.parameters());
    }

    /** Drops every view, also when dropping one of them fails. Closing again does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        IllegalStateException failure = null;
        for (String name : issued) {
            try {
                spark.catalog().dropTempView(name);
            } catch (Exception e) { // Spark throws checked exceptions without declaring them.
                if (failure == null) {
                    failure = new IllegalStateException("Could not drop the temp view " + name, e);
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        issued.clear();
        if (failure != null) {
            throw failure;
        }
    }

    private synchronized void requireOpen() {
        if (closed) {
            throw new IllegalStateException(
                    "These TempViews are closed and their views are dropped. Open new ones with TempViews.of(spark).");
        }
    }

    @SuppressWarnings("ReferenceEquality") // A session is its identity.
    private void requireOwn(String table, Dataset<?> frame) {
        if (requireNonNull(frame, () -> "the frame for " + table + " is null").sparkSession() != spark) {
            throw new IllegalArgumentException("The frame for " + table
                    + " belongs to another session, where its view would be out of this one's sight."
                    + " Build it in the session of these TempViews; a frame kept in a static field outlives its own.");
        }
    }

    /** Lets Spark's AnalysisException through unwrapped and undeclared, as {@code SparkSession.sql} does. */
    @SuppressWarnings("unchecked")
    private static <E extends Exception> void create(String name, Dataset<?> frame) throws E {
        try {
            frame.createTempView(name);
        } catch (AnalysisException e) {
            throw (E) e;
        }
    }
}
