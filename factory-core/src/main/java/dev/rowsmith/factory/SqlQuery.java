package dev.rowsmith.factory;

import static java.util.Objects.requireNonNull;

import dev.rowsmith.factory.internal.sql.SqlRequest;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * SQL text with frames for its tables and for some of its common table expressions (CTEs), from {@link TempViews#query}.
 * It is immutable, so one query can serve several checks.
 *
 * <pre>{@code
 * views.query(sql).withTable("silver.orders", orders).cte("totals");   // the rows of one step
 * views.query(sql).withCte("totals", totals).run();                    // the steps after it
 * }</pre>
 *
 * <p>A CTE is named as in SQL. {@code outer.inner} is one that is nested in another, and {@code totals#2} is the second
 * of that name in the text. If a name is defined more than once, it means the one in the statement's own {@code WITH}.
 */
public final class SqlQuery {
    private final TempViews views;
    private final String text;
    private final Map<String, Object> parameters = new LinkedHashMap<>();
    private final Map<String, Dataset<?>> tables = new LinkedHashMap<>();
    private final Map<String, Dataset<?>> relatedTables = new LinkedHashMap<>();
    private final Map<String, Dataset<?>> ctes = new LinkedHashMap<>();

    SqlQuery(TempViews views, String text) {
        this.views = views;
        this.text = text;
    }

    /** Lets a frame stand for a table, which the text must read. */
    public SqlQuery withTable(String name, Dataset<?> frame) {
        return withTables(Collections.singletonMap(name, frame));
    }

    /** Lets each frame stand for a table. The text must read them all. */
    public SqlQuery withTables(Map<String, ? extends Dataset<?>> frames) {
        SqlQuery next = copy();
        add("table", frames, next.tables);
        return next;
    }

    /** The same for a Scala map. */
    public SqlQuery withTables(scala.collection.Map<String, ? extends Dataset<?>> frames) {
        return withTables(CollectionConverters.asJava(frames));
    }

    /** Lets related frames stand for their tables, of which the text need read only one. */
    public SqlQuery withTables(Tables related) {
        SqlQuery next = copy();
        add("table", related.all(), next.relatedTables);
        return next;
    }

    /** Gives a named parameter of the text, such as {@code :day}, its value. */
    public SqlQuery withParameter(String name, @Nullable Object value) {
        return withParameters(Collections.singletonMap(name, value));
    }

    /** Gives named parameters their values. */
    public SqlQuery withParameters(Map<String, ?> values) {
        SqlQuery next = copy();
        add("parameter", values, next.parameters);
        return next;
    }

    /** The same for a Scala map. */
    public SqlQuery withParameters(scala.collection.Map<String, ?> values) {
        return withParameters(CollectionConverters.asJava(values));
    }

    /** Lets a frame stand for a CTE. The tables that only that CTE needs then need no frames, and need not exist. */
    public SqlQuery withCte(String name, Dataset<?> frame) {
        SqlQuery next = copy();
        add("CTE", Collections.singletonMap(name, frame), next.ctes);
        return next;
    }

    /**
     * Runs the whole statement.
     *
     * @throws IllegalArgumentException before anything runs, if a given frame would play no part, or a given table
     *     would be written to
     */
    public Dataset<Row> run() {
        return views.run(new SqlRequest(text, parameters, tables, relatedTables, ctes, null));
    }

    /**
     * The rows of one CTE. Only that CTE and those it reads are run, so nothing is written even if the statement is an
     * {@code INSERT}. A table that only other parts of the statement read may be given or left out.
     *
     * @throws IllegalArgumentException if the text has no such CTE, or if it does not read a CTE that a frame stands
     *     for
     */
    public Dataset<Row> cte(String name) {
        requireNonNull(name, "the CTE's name is null");
        return views.run(new SqlRequest(text, parameters, tables, relatedTables, ctes, name));
    }

    private SqlQuery copy() {
        SqlQuery next = new SqlQuery(views, text);
        next.parameters.putAll(parameters);
        next.tables.putAll(tables);
        next.relatedTables.putAll(relatedTables);
        next.ctes.putAll(ctes);
        return next;
    }

    private static <V> void add(String kind, Map<String, ? extends V> more, Map<String, V> known) {
        more.forEach((name, value) -> {
            if (known.containsKey(requireNonNull(name, () -> "the name of a " + kind + " is null"))) {
                throw new IllegalArgumentException("The " + kind + " " + name + " is given twice.");
            }
            known.put(name, value);
        });
    }
}
