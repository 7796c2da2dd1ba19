package dev.rowsmith.engine.internal.schema;

import dev.rowsmith.engine.internal.host.OpenSession;
import dev.rowsmith.values.Names;
import java.util.List;
import org.apache.spark.SparkThrowable;

/** A schema that this run created. It has a session of its own, since the test may stop or reconfigure its one. */
public final class RunSchema {
    private static final int MOST_NAMESAKES = 1000;

    private final OpenSession owner;
    private final String name;

    private RunSchema(OpenSession owner, String name) {
        this.owner = owner;
        this.name = name;
    }

    /**
     * Creates the schema, under a numbered name if the plain one is taken. There is no IF NOT EXISTS: only a CREATE
     * that succeeds proves that the schema is ours to drop.
     */
    static RunSchema create(OpenSession owner, String catalog, String plainName) {
        for (int number = 1; ; number++) {
            String name = Names.quote(catalog) + "." + Names.quote(number == 1 ? plainName : plainName + "_" + number);
            try {
                owner.spark().sql("CREATE SCHEMA " + name);
                return new RunSchema(owner, name);
            } catch (Exception e) {
                if (!hasCondition(e, "SCHEMA_ALREADY_EXISTS") || number == MOST_NAMESAKES) {
                    owner.close();
                    throw new IllegalStateException(
                            "Cannot create the run's schema " + name + ". Check rowsmith.catalog. " + e.getMessage(),
                            e);
                }
            }
        }
    }

    /** Catalog and schema, quoted for SQL. */
    public String name() {
        return name;
    }

    boolean existsAndIsEmpty() {
        try {
            return tables().isEmpty();
        } catch (Exception e) {
            // Dropping it comes next, and reports what is wrong.
            return false;
        }
    }

    /** Nothing is purged, because a test may have registered files that are not ours. */
    void drop() {
        try {
            dropSchema();
        } catch (Exception refusal) {
            // Some catalogs, such as Iceberg's, do not cascade.
            tables().forEach(table -> owner.spark().sql("DROP TABLE IF EXISTS " + name + "." + Names.quote(table)));
            dropSchema();
        } finally {
            owner.close();
        }
    }

    private void dropSchema() {
        owner.spark().sql("DROP SCHEMA IF EXISTS " + name + " CASCADE");
    }

    private List<String> tables() {
        return owner.spark().sql("SHOW TABLES IN " + name).collectAsList().stream()
                .map(row -> row.getString(1))
                .toList();
    }

    private static boolean hasCondition(Exception e, String condition) {
        return e instanceof SparkThrowable spark && condition.equals(spark.getCondition());
    }
}
