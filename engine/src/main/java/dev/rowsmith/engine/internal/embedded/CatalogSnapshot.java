package dev.rowsmith.engine.internal.embedded;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.internal.SharedState;

/**
 * What all sessions of a context share: schemas, tables, functions, global views and cached frames. Without a
 * clean-up, the table that a test saved on Classic would be in its way on Connect.
 */
record CatalogSnapshot(List<String> schemas, List<String> tables, List<String> functions, List<String> globalViews) {
    private static final String DEFAULT = "default";

    static CatalogSnapshot of(SharedState state) {
        List<String> globalViews = asJava(state.globalTempViewManager().listViewNames("*"));
        // A metastore outlives the run and may have other users, so nothing in it can be taken for the test's.
        if (!state.conf().get("spark.sql.catalogImplementation", "in-memory").equals("in-memory")) {
            return new CatalogSnapshot(List.of(), List.of(), List.of(), globalViews);
        }
        ExternalCatalog catalog = state.externalCatalog();
        return new CatalogSnapshot(
                asJava(catalog.listDatabases()),
                asJava(catalog.listTables(DEFAULT)),
                asJava(catalog.listFunctions(DEFAULT, "*")),
                globalViews);
    }

    /** Drops what was added since the snapshot. */
    void restore(SharedState state) {
        CatalogSnapshot now = of(state);
        ExternalCatalog catalog = state.externalCatalog();
        state.cacheManager().clearCache();
        added(now.globalViews, globalViews).forEach(state.globalTempViewManager()::remove);
        added(now.functions, functions).forEach(function -> catalog.dropFunction(DEFAULT, function));
        added(now.tables, tables).forEach(table -> catalog.dropTable(DEFAULT, table, true, false));
        added(now.schemas, schemas).forEach(schema -> dropSchema(catalog, schema));
    }

    // Dropping a schema deletes its directory, which may have been there, with files in it, before the schema was.
    private static void dropSchema(ExternalCatalog catalog, String schema) {
        asJava(catalog.listTables(schema)).forEach(table -> catalog.dropTable(schema, table, true, false));
        CatalogDatabase database = catalog.getDatabase(schema);
        URI nowhere = URI.create(catalog.getDatabase(DEFAULT).locationUri() + "/" + UUID.randomUUID());
        catalog.alterDatabase(database.copy(schema, database.description(), nowhere, database.properties()));
        catalog.dropDatabase(schema, true, true);
    }

    private static List<String> added(List<String> now, List<String> before) {
        List<String> added = new ArrayList<>(now);
        added.removeAll(before);
        return added;
    }
}
