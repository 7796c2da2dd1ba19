package dev.rowsmith.engine.internal.profile;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import scala.runtime.BoxedUnit;

/**
 * A session starts without code generation, adaptive execution and parallel shuffles, which cost a small query far
 * more than they return. The first plan that is not small gives the session Spark's own defaults back.
 */
public final class SmallProfile implements SparkSessionExtensionsProvider {
    private static final String SHUFFLE_PARTITIONS = "spark.sql.shuffle.partitions";

    // Each value is a String object of its own, so that it can be told from an equal value that the user sets.
    private static final Map<String, String> WHILE_SMALL = Map.of(
                    SHUFFLE_PARTITIONS,
                    "1",
                    "spark.sql.adaptive.enabled",
                    "false",
                    "spark.sql.autoBroadcastJoinThreshold",
                    "-1",
                    "spark.sql.codegen.wholeStage",
                    "false",
                    "spark.sql.codegen.factoryMode",
                    "NO_CODEGEN")
            .entrySet()
            .stream()
            .collect(Collectors.toUnmodifiableMap(
                    Map.Entry::getKey, entry -> String.valueOf(entry.getValue().toCharArray())));
    private static final Set<String> OWN_VALUES = Collections.newSetFromMap(new IdentityHashMap<>());

    private static final Map<String, String> ALWAYS = Map.of(
            "spark.sql.ui.explainMode", "simple",
            "spark.broadcast.compress", "false",
            "spark.broadcast.checksum", "false",
            "spark.buffer.pageSize", "1m");

    private static final AtomicLong TIMES_LEFT = new AtomicLong();

    static {
        OWN_VALUES.addAll(WHILE_SMALL.values());
    }

    /** Adds the profile to whatever the user has not set. */
    public static void addTo(SparkConf conf) {
        WHILE_SMALL.forEach(conf::setIfMissing);
        ALWAYS.forEach(conf::setIfMissing);
        String others = conf.get("spark.sql.extensions", "");
        conf.set("spark.sql.extensions", (others.isBlank() ? "" : others + ",") + SmallProfile.class.getName());
    }

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectPlanNormalizationRule(session -> new Rule<LogicalPlan>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                if (WHILE_SMALL.keySet().stream().anyMatch(key -> isOwn(session, key)) && !PlanSize.isSmall(plan)) {
                    restoreDefaults(session);
                }
                return plan;
            }
        });
        extensions.injectColumnar(session -> new ColumnarRule() {
            @Override
            public Rule<SparkPlan> preColumnarTransitions() {
                return isOwn(session, SHUFFLE_PARTITIONS) ? new OneStage() : super.preColumnarTransitions();
            }
        });
        return BoxedUnit.UNIT;
    }

    /** How often a session of this JVM has gone back to Spark's defaults. */
    public static long timesLeft() {
        return TIMES_LEFT.get();
    }

    private static boolean isOwn(SparkSession session, String key) {
        return OWN_VALUES.contains(session.sessionState().conf().settings().get(key));
    }

    private static void restoreDefaults(SparkSession session) {
        TIMES_LEFT.incrementAndGet();
        SQLConf conf = session.sessionState().conf();
        SparkContext context = session.sparkContext();
        for (String key : WHILE_SMALL.keySet()) {
            if (isOwn(session, key)) {
                conf.unsetConf(key);
                // Tasks read settings from these properties, which Classic fills before it plans the query.
                context.setLocalProperty(key, null);
            }
        }
    }
}
