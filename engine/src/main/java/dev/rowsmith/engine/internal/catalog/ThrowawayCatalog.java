package dev.rowsmith.engine.internal.catalog;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableWritePrivilege;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.connector.expressions.Transform;

/**
 * A catalog that exists for one test, under a name that production uses. It stores its tables in the session catalog.
 * Delta's tables work under any catalog; those of Spark's file formats are adapted by {@link FileTables}.
 */
@SuppressWarnings("deprecation") // Spark 4.0 has only the methods that take columns, and later ones pass on to them.
public final class ThrowawayCatalog extends ThrowawaySchemas implements StagingTableCatalog {
    private final FileTables files = new FileTables(this);

    @Override
    public Set<TableCatalogCapability> capabilities() {
        return sessionCatalog().capabilities();
    }

    @Override
    public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
        return Arrays.stream(sessionCatalog().listTables(stored(namespace)))
                .map(table -> Identifier.of(namespace, table.name()))
                .toArray(Identifier[]::new);
    }

    @Override
    public boolean tableExists(Identifier table) {
        return findStored(table.namespace())
                .filter(schema -> sessionCatalog().tableExists(Identifier.of(schema, table.name())))
                .isPresent();
    }

    @Override
    public Table loadTable(Identifier name) throws NoSuchTableException {
        Table table = sessionCatalog().loadTable(existing(name));
        return table instanceof V1Table file ? files.forReading(name, file) : table;
    }

    @Override
    public Table loadTable(Identifier name, Set<TableWritePrivilege> privileges) throws NoSuchTableException {
        Table table = sessionCatalog().loadTable(existing(name));
        return table instanceof V1Table file ? files.forWriting(name, file) : table;
    }

    @Override
    public Table loadTable(Identifier table, String version) throws NoSuchTableException {
        return sessionCatalog().loadTable(existing(table), version);
    }

    @Override
    public Table loadTable(Identifier table, long timestamp) throws NoSuchTableException {
        return sessionCatalog().loadTable(existing(table), timestamp);
    }

    @Override
    public void invalidateTable(Identifier table) {
        files.refresh(table);
    }

    @Override
    public Table createTable(Identifier table, Column[] columns, Transform[] partitions, Map<String, String> given)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        Map<String, String> properties = withProvider(given);
        Column[] ordered = isDelta(properties) ? columns : FileTables.partitionsLast(columns, partitions);
        return sessionCatalog().createTable(stored(table), ordered, partitions, properties);
    }

    @Override
    public StagedTable stageCreate(
            Identifier table, Column[] columns, Transform[] partitions, Map<String, String> given)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        Identifier stored = stored(table);
        Map<String, String> properties = withProvider(given);
        return isDelta(properties)
                ? ((StagingTableCatalog) sessionCatalog()).stageCreate(stored, columns, partitions, properties)
                : new StagedFileTable(this, table, columns, partitions, properties, false);
    }

    @Override
    public StagedTable stageReplace(
            Identifier table, Column[] columns, Transform[] partitions, Map<String, String> given)
            throws NoSuchNamespaceException, NoSuchTableException {
        existing(table);
        return stageCreateOrReplace(table, columns, partitions, given);
    }

    @Override
    public StagedTable stageCreateOrReplace(
            Identifier table, Column[] columns, Transform[] partitions, Map<String, String> given)
            throws NoSuchNamespaceException {
        Identifier stored = stored(table);
        Map<String, String> properties = withProvider(given);
        return isDelta(properties)
                ? ((StagingTableCatalog) sessionCatalog()).stageCreateOrReplace(stored, columns, partitions, properties)
                : new StagedFileTable(this, table, columns, partitions, properties, true);
    }

    @Override
    public Table alterTable(Identifier table, TableChange... changes) throws NoSuchTableException {
        sessionCatalog().alterTable(existing(table), changes);
        return loadTable(table);
    }

    @Override
    public boolean dropTable(Identifier table) {
        files.forget(table);
        return findStored(table.namespace())
                .filter(schema -> sessionCatalog().dropTable(Identifier.of(schema, table.name())))
                .isPresent();
    }

    @Override
    public boolean purgeTable(Identifier table) {
        return dropTable(table);
    }

    @Override
    public void renameTable(Identifier from, Identifier to) throws NoSuchTableException, TableAlreadyExistsException {
        Identifier stored = existing(from);
        // Spark passes the new name as it was written, with none, one or both of its qualifiers.
        String[] qualifiers = to.namespace();
        if (qualifiers.length > 0 && !qualifiers[qualifiers.length - 1].equalsIgnoreCase(from.namespace()[0])) {
            throw new UnsupportedOperationException("A throwaway catalog cannot move a table to another schema.");
        }
        sessionCatalog().renameTable(stored, Identifier.of(stored.namespace(), to.name()));
    }

    List<String> fullName(Identifier table) {
        return List.of(name(), String.join(".", table.namespace()), table.name());
    }

    Identifier stored(Identifier table) throws NoSuchNamespaceException {
        return Identifier.of(stored(table.namespace()), table.name());
    }

    private Identifier existing(Identifier table) throws NoSuchTableException {
        if (!tableExists(table)) {
            throw new NoSuchTableException(asScala(fullName(table)).toList());
        }
        return Identifier.of(findStored(table.namespace()).orElseThrow(), table.name());
    }

    /** A table whose DDL names no format is a Delta table if that is possible, unless the session has a default. */
    private Map<String, String> withProvider(Map<String, String> given) {
        String key = "spark.sql.sources.default";
        boolean chosen = session().sessionState().conf().contains(key);
        Map<String, String> properties = new HashMap<>(given);
        properties.putIfAbsent(
                PROP_PROVIDER,
                usesDelta() && !chosen ? "delta" : session().conf().get(key));
        return properties;
    }

    private boolean isDelta(Map<String, String> properties) {
        return usesDelta() && "delta".equalsIgnoreCase(properties.get(PROP_PROVIDER));
    }
}
