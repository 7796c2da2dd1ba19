package dev.rowsmith.engine.internal.catalog;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.rowsmith.engine.internal.hook.CaseClasses;
import dev.rowsmith.engine.internal.hook.DeltaExtension;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableOrView;
import org.apache.spark.sql.catalyst.analysis.UnresolvedView;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.Product;
import scala.collection.immutable.Seq;
import scala.runtime.BoxedUnit;

/**
 * What sessions with a {@link PrivateCatalog} need from the analyzer. Spark finds this extension on the classpath. It
 * does nothing in other sessions.
 */
public final class CatalogRules implements SparkSessionExtensionsProvider {
    /** Commands that Spark can run only in its session catalog, which is where a throwaway one stores its tables. */
    private static final Set<String> SESSION_CATALOG_COMMANDS = Set.of(
            "CreateView",
            "AlterViewAs",
            "DropView",
            "SetViewProperties",
            "UnsetViewProperties",
            "AddPartitions",
            "DropPartitions",
            "RenamePartitions",
            "RecoverPartitions",
            "ShowPartitions",
            "RepairTable",
            "TruncateTable",
            "TruncatePartition",
            "AnalyzeTable",
            "AnalyzeColumn");

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        // Rules for hints are the only ones that run before Spark looks names up.
        extensions.injectHintResolutionRule(session -> new Rule<LogicalPlan>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                return PrivateCatalog.of(session)
                        .map(catalog -> prepare(plan, session, catalog))
                        .orElse(plan);
            }
        });
        if (DeltaExtension.isOnClasspath()) {
            DeltaExtension.inject(
                    extensions,
                    session -> PrivateCatalog.of(session)
                            .filter(PrivateCatalog::addsDeltaExtension)
                            .isPresent());
        }
        return BoxedUnit.UNIT;
    }

    private static LogicalPlan prepare(LogicalPlan plan, SparkSession session, PrivateCatalog catalog) {
        catalog.configure(session);
        return SESSION_CATALOG_COMMANDS.contains(plan.nodeName())
                ? plan.mapChildren(child -> withStoredName(child, session, catalog))
                : plan;
    }

    private static LogicalPlan withStoredName(LogicalPlan node, SparkSession session, PrivateCatalog catalog) {
        if (!(node instanceof UnresolvedIdentifier
                || node instanceof UnresolvedTable
                || node instanceof UnresolvedView
                || node instanceof UnresolvedTableOrView)) {
            return node;
        }
        // Each of them has the name as its first field.
        Product fields = node;
        List<String> name = asJava((Seq<?>) fields.productElement(0)).stream()
                .map(String.class::cast)
                .toList();
        boolean mayBeTemporary = !(node instanceof UnresolvedIdentifier identifier) || identifier.allowTemp();
        if (mayBeTemporary
                && session.sessionState().catalog().isTempView(asScala(name).toList())) {
            return node;
        }
        return storedName(name, session, catalog)
                .map(stored -> CaseClasses.with(
                        node, fields.productElementName(0), asScala(stored).toList()))
                .orElse(node);
    }

    private static Optional<List<String>> storedName(List<String> name, SparkSession session, PrivateCatalog own) {
        int parts = name.size();
        if (parts > 3) {
            return Optional.empty();
        }
        String catalog = parts == 3 ? name.get(0) : session.catalog().currentCatalog();
        if (!own.hasCatalog(catalog)) {
            return Optional.empty();
        }
        return own.names()
                .find(catalog, parts == 1 ? session.catalog().currentDatabase() : name.get(parts - 2))
                .map(schema -> List.of(StoredNames.SESSION_CATALOG, schema, name.get(parts - 1)));
    }
}
