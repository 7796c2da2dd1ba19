package dev.rowsmith.engine.internal.guard;

import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.catalog.TemporaryViewRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.View;
import scala.Option;

/** Finds the temp views in a plan whose name has since come to mean something else, or nothing. */
final class StaleViews {
    private StaleViews() {}

    static void inspect(LogicalPlan plan, SessionCatalog catalog, Watch watch) {
        for (LogicalPlan node : Plans.lateBoundNodes(plan)) {
            if (node instanceof View view && view.isTempView()) {
                TableIdentifier name = view.desc().identifier();
                Option<TemporaryViewRelation> current = name.database().isEmpty()
                        ? catalog.getRawTempView(name.table())
                        : catalog.getRawGlobalTempView(name.table());
                if (current.isEmpty() || !meansTheSame(view, current.get())) {
                    watch.sawStaleView(name.unquotedString(), current.isEmpty());
                }
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two views made in the same millisecond have equal descriptions.
    private static boolean meansTheSame(View used, TemporaryViewRelation current) {
        if (!used.desc().schema().equals(current.tableMeta().schema())) {
            return false;
        }
        if (current.plan().isEmpty()) {
            return used.desc().viewText().equals(current.tableMeta().viewText());
        }
        // The analyser may rewrite its copy of the plan, so an untouched view is known by its description object.
        return used.desc() == current.tableMeta()
                || used.child().sameResult(current.plan().get());
    }
}
