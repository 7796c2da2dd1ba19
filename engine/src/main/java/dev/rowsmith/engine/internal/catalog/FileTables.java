package dev.rowsmith.engine.internal.catalog;

import dev.rowsmith.engine.internal.hook.CaseClasses;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.catalyst.QualifiedTableName;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.connector.expressions.Transform;
import scala.Option;

/** Makes the session catalog's views and file tables, such as Parquet ones, usable through a throwaway catalog. */
final class FileTables {
    private final ThrowawayCatalog catalog;
    private final Map<QualifiedTableName, CatalogTable> lastRead = new ConcurrentHashMap<>();

    FileTables(ThrowawayCatalog catalog) {
        this.catalog = catalog;
    }

    /** Spark requires this order of a file table's columns. */
    static Column[] partitionsLast(Column[] columns, Transform[] partitions) {
        List<String> names = Arrays.stream(partitions)
                .filter(transform -> transform.name().equals("identity"))
                .map(transform -> String.join(".", transform.references()[0].fieldNames()))
                .toList();
        return Arrays.stream(columns)
                .sorted(Comparator.comparingInt(column -> names.indexOf(column.name())))
                .toArray(Column[]::new);
    }

    /** Spark reads a file table of any catalog, provided that it can find the partitions by listing folders. */
    Table forReading(Identifier name, V1Table stored) {
        CatalogTable table = stored.v1Table();
        if (table.equals(lastRead.put(key(name), table))) {
            refresh(name);
        } else {
            relations().invalidateCachedTable(key(name));
        }
        // Hive's reader asks the metastore for the table again, by its stored name.
        if (!table.provider().contains("hive")) {
            QualifiedTableName key = key(name);
            table = CaseClasses.with(
                    table,
                    "identifier",
                    new TableIdentifier(key.name(), Option.apply(key.database()), Option.apply(key.catalog())));
        }
        return new V1Table(CaseClasses.with(table, "tracksPartitionsInCatalog", false));
    }

    Table forWriting(Identifier name, V1Table stored) {
        return new WritableFileTable(
                String.join(".", catalog.fullName(name)),
                stored,
                new FileWrites(catalog.session(), stored.v1Table(), () -> refresh(name)));
    }

    /** Has frames that were built on the table list its files again, as Spark does after a write of its own. */
    void refresh(Identifier name) {
        LogicalPlan relation = relations().getCachedTable(key(name));
        if (relation != null) {
            relation.refresh();
        }
    }

    void forget(Identifier name) {
        lastRead.remove(key(name));
    }

    private QualifiedTableName key(Identifier name) {
        return new QualifiedTableName(
                catalog.name(),
                String.join(".", name.namespace()).toLowerCase(Locale.ROOT),
                name.name().toLowerCase(Locale.ROOT));
    }

    private SessionCatalog relations() {
        return catalog.session().sessionState().catalog();
    }
}
