package dev.rowsmith.engine.internal.hook;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** Finds the plug-in behind {@code spark_catalog}. */
public final class SessionCatalogs {
    private SessionCatalogs() {}

    /** Spark's own, or Delta's. It also supports namespaces. */
    public static TableCatalog of(SparkSession session) {
        return Hooks.call("the catalog manager", () -> {
            // By reflection, because its type is a class up to Spark 4.1 and an interface after that.
            Object manager = session.sessionState().catalogManager();
            return (TableCatalog)
                    manager.getClass().getMethod("catalog", String.class).invoke(manager, "spark_catalog");
        });
    }
}
