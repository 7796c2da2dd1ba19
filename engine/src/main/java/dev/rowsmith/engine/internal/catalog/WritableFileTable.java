package dev.rowsmith.engine.internal.catalog;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.connector.catalog.V2TableWithV1Fallback;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwrite;
import org.apache.spark.sql.connector.write.V1Write;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A file table as the target of a write. Outside its session catalog, Spark writes only to tables of this kind. */
record WritableFileTable(String name, V1Table stored, FileWrites writes)
        implements SupportsWrite, SupportsRead, V2TableWithV1Fallback {
    static final Set<TableCapability> CAPABILITIES = Set.copyOf(EnumSet.of(
            TableCapability.BATCH_READ,
            TableCapability.BATCH_WRITE,
            TableCapability.V1_BATCH_WRITE,
            TableCapability.TRUNCATE,
            TableCapability.OVERWRITE_BY_FILTER,
            TableCapability.OVERWRITE_DYNAMIC));

    /** A write that gets its rows as a frame. */
    static Write writeOf(Consumer<Dataset<Row>> write) {
        return new V1Write() {
            @Override
            public InsertableRelation toInsertableRelation() {
                return (rows, overwrite) -> write.accept(rows);
            }
        };
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 4.0 requires it.
    public StructType schema() {
        return stored.schema();
    }

    @Override
    public Transform[] partitioning() {
        return stored.partitioning();
    }

    @Override
    public Map<String, String> properties() {
        return stored.properties();
    }

    @Override
    public Set<TableCapability> capabilities() {
        return CAPABILITIES;
    }

    /** Streams write to this one. */
    @Override
    public CatalogTable v1Table() {
        return stored.v1Table();
    }

    /** Only these commands read the table that they write to. */
    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        throw new UnsupportedOperationException("The " + v1Table().provider().getOrElse(() -> "view") + " table " + name
                + " does not support MERGE, UPDATE or DELETE.");
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        return new Builder(info.schema(), writeOf(writes::append), writes);
    }

    private record Builder(StructType schema, Write build, FileWrites writes)
            implements SupportsOverwrite, SupportsDynamicOverwrite {
        @Override
        public WriteBuilder truncate() {
            return new Builder(schema, writeOf(writes::replaceAll), writes);
        }

        @Override
        public WriteBuilder overwrite(Filter[] filters) {
            return new Builder(schema, writeOf(rows -> writes.replace(Conditions.allOf(filters), rows)), writes);
        }

        @Override
        public WriteBuilder overwriteDynamicPartitions() {
            // Spark hands this kind of write no frame.
            return new Builder(
                    schema, new CollectingWrite(schema, rows -> writes.replacePartitions(rows, schema)), writes);
        }
    }
}
