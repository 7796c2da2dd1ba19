package dev.rowsmith.engine;

import dev.rowsmith.engine.internal.schema.Seed;
import dev.rowsmith.values.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/**
 * Real tables for code that calls {@code spark.table(...)} or saves tables. Asking for it makes an empty schema,
 * {@code run_<id>}, the session's current one. All that is in it is dropped after the test.
 */
public class TestCatalog {
    private final SparkSession spark;
    private final String schema;

    TestCatalog(SparkSession spark, String schema) {
        this.spark = spark;
        this.schema = schema;
    }

    /** For an adapter that offers the same tables under a name of its own. */
    protected TestCatalog(TestCatalog tables) {
        this(tables.spark, tables.schema);
    }

    /**
     * Names the schema that holds the test's tables.
     *
     * @return catalog and schema, quoted for SQL
     */
    public String schema() {
        return schema;
    }

    /**
     * Saves a frame as a new table in the test's schema.
     *
     * @param name the table's own name, without schema or quotes
     * @param frame its rows
     * @return the table's full name, quoted for SQL
     * @throws IllegalArgumentException if the name is blank or names a schema
     */
    public String seed(String name, Dataset<?> frame) {
        Objects.requireNonNull(frame, "frame");
        if (name.isBlank() || name.contains(".")) {
            throw new IllegalArgumentException(
                    "Cannot seed \"" + name + "\": give a table name without a schema. Tables" + " go in " + schema
                            + " only. For SQL that names other schemas, use TempViews.sql.");
        }
        String table = schema + "." + Names.quote(name);
        new Seed(Optional.empty(), List.of()).save(spark, table, frame);
        return table;
    }
}
