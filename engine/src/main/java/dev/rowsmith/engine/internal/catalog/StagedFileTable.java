package dev.rowsmith.engine.internal.catalog;

import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A file table that is being created or replaced. Its rows are computed before the catalog changes, so a query that
 * fails leaves the old table, and a query may read the table that it replaces.
 */
final class StagedFileTable implements StagedTable, SupportsWrite {
    private final ThrowawayCatalog catalog;
    private final Identifier name;
    private final Column[] columns;
    private final Transform[] partitions;
    private final Map<String, String> properties;
    private final boolean replaces;
    private @Nullable Dataset<Row> rows;

    StagedFileTable(
            ThrowawayCatalog catalog,
            Identifier name,
            Column[] columns,
            Transform[] partitions,
            Map<String, String> properties,
            boolean replaces) {
        this.catalog = catalog;
        this.name = name;
        this.columns = columns;
        this.partitions = partitions;
        this.properties = properties;
        this.replaces = replaces;
    }

    @Override
    public String name() {
        return String.join(".", catalog.fullName(name));
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 4.0 requires it.
    public StructType schema() {
        return CatalogV2Util.v2ColumnsToStructType(columns);
    }

    @Override
    public Set<TableCapability> capabilities() {
        return WritableFileTable.CAPABILITIES;
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        return new SupportsTruncate() {
            @Override
            public WriteBuilder truncate() {
                return this;
            }

            @Override
            public Write build() {
                return WritableFileTable.writeOf(given -> rows = given.localCheckpoint(true));
            }
        };
    }

    @Override
    public void commitStagedChanges() {
        try {
            if (replaces) {
                catalog.dropTable(name);
            }
            catalog.createTable(name, columns, partitions, properties);
            if (rows != null) {
                FileWrites writes = ((WritableFileTable) catalog.loadTable(name, Set.of())).writes();
                if (replaces) {
                    // An external table's files outlive its drop.
                    writes.replaceAll(rows);
                } else {
                    writes.append(rows);
                }
            }
        } catch (AnalysisException e) {
            throw new IllegalStateException("Cannot create " + name() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void abortStagedChanges() {
        rows = null;
    }
}
