package dev.rowsmith.engine.internal.guard;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;
import scala.util.Try;

/**
 * Shows every Classic query of a running test to the guards. Spark finds this extension on the classpath, so it also
 * covers sessions that a test builds itself. It changes no plan, and does nothing while no test is watched.
 */
public final class PlanGuard implements SparkSessionExtensionsProvider {
    private static final Map<SparkSession, Boolean> STREAMED_BY_TEST_SESSION =
            Collections.synchronizedMap(new WeakHashMap<>());
    private static final ThreadLocal<@Nullable String> LAST_EXECUTION = new ThreadLocal<>();

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectCheckRule(session -> plan -> {
            if (plan.isStreaming()) {
                STREAMED_BY_TEST_SESSION.replace(session, true);
            }
            watchOf(session).ifPresent(watch -> {
                watch.sawUse(false);
                BuildSettings.stamp(plan, session);
            });
            return BoxedUnit.UNIT;
        });
        extensions.injectPlanNormalizationRule(session -> new Rule<LogicalPlan>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                inspectExecution(session.sparkContext());
                return plan;
            }
        });
        return BoxedUnit.UNIT;
    }

    /** Marks a session that tests can get hold of. The embedded server's own sessions are Classic ones too. */
    public static <S extends SparkSession> S watched(S session) {
        STREAMED_BY_TEST_SESSION.put(session, false);
        return session;
    }

    /** Whether a streaming frame was ever built in a {@link #watched} session. */
    public static boolean hasStreamed(SparkSession session) {
        return STREAMED_BY_TEST_SESSION.getOrDefault(session, false);
    }

    /** To be called when an RDD, a job or a query starts. Rules do not run again when a frame is collected twice. */
    public static void sawWork(SparkContext context) {
        Watch.onThisThread().ifPresent(watch -> watch.sawUse(false));
        inspectExecution(context);
    }

    // Spark also normalises plans that it is not about to run, such as that of a view it drops. So the guards look
    // at the query that is being executed, if any, and not at the plan that the rule is given.
    private static void inspectExecution(SparkContext context) {
        String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        QueryExecution query = id == null ? null : SQLExecution.getQueryExecution(Long.parseLong(id));
        if (query == null || id.equals(LAST_EXECUTION.get())) {
            return;
        }
        LAST_EXECUTION.set(id);
        SparkSession session = query.sparkSession();
        watchOf(session).ifPresent(watch -> {
            watch.sawUse(false);
            // A query that cannot be analysed is Spark's to report.
            Try<LogicalPlan> plan = Try.apply(query::analyzed);
            if (plan.isSuccess()) {
                StaleViews.inspect(plan.get(), session.sessionState().catalog(), watch);
                BuildSettings.inspect(plan.get(), session, watch);
                WireRisks.inspect(plan.get(), session, watch);
            }
        });
    }

    private static Optional<Watch> watchOf(SparkSession session) {
        return STREAMED_BY_TEST_SESSION.containsKey(session) ? Watch.ofRunningTest() : Watch.onThisThread();
    }
}
