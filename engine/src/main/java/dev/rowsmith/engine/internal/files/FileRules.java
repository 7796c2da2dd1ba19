package dev.rowsmith.engine.internal.files;

import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.runtime.BoxedUnit;

/** Keeps the settings of a session with a {@link Store} in place. Spark finds this extension on the classpath. */
public final class FileRules implements SparkSessionExtensionsProvider {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        // Rules for hints are the only ones that run before Spark opens a path.
        extensions.injectHintResolutionRule(session -> new Rule<LogicalPlan>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                OpenStores.configure(session);
                return plan;
            }
        });
        return BoxedUnit.UNIT;
    }
}
