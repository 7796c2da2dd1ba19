package dev.rowsmith.engine.internal.profile;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.LongAccumulator;
import org.slf4j.LoggerFactory;
import scala.util.Try;

/** Runs an allowed plan on Spark's own operators, as one interpreted task. The session's settings stay as they are. */
final class SingleTask {
    private static final String FACTORY_MODE = "spark.sql.codegen.factoryMode";
    private static final String INTERPRETED = "NO_CODEGEN";

    private static final AtomicLong ANSWERED = new AtomicLong();

    private final org.apache.spark.sql.classic.SparkSession session;
    private final AllowedPlan allowed;

    SingleTask(SparkSession session, AllowedPlan allowed) {
        this.session = (org.apache.spark.sql.classic.SparkSession) session;
        this.allowed = allowed;
    }

    /** Whether the settings say how to generate code, or limit broadcasts. That also holds while this class plans. */
    static boolean isOverruledBySettings() {
        return SQLConf.get()
                .getAllConfs()
                .keySet()
                .exists(key -> key.startsWith("spark.sql.codegen.")
                        || key.equals("spark.sql.broadcastTimeout")
                        || key.equals("spark.sql.maxBroadcastTableSize"));
    }

    static long answered() {
        return ANSWERED.get();
    }

    /** The rows that Spark's own plan would return, or empty if that plan has to run. No error comes from here. */
    Optional<InternalRow[]> run() {
        SQLConf conf = session.sessionState().conf().clone();
        conf.setConfString(FACTORY_MODE, INTERPRETED);
        // A sort of sorted rows has to stay, since its ties are checked.
        conf.setConfString("spark.sql.execution.removeRedundantSorts", "false");
        Try<Optional<InternalRow[]>> rows = Try.apply(
                () -> SQLExecution.withSQLConfPropagated(session, () -> SQLConf.withExistingConf(conf, this::collect)));
        if (rows.isFailure()) {
            LoggerFactory.getLogger(SingleTask.class)
                    .debug("The query runs on Spark's own plan", rows.failed().get());
            return Optional.empty();
        }
        rows.get().ifPresent(unused -> ANSWERED.incrementAndGet());
        return rows.get();
    }

    private Optional<InternalRow[]> collect() {
        SparkContext context = session.sparkContext();
        LongAccumulator objections = context.longAccumulator();
        Optional<SparkPlan> plan =
                CheckedPlan.of(QueryExecution.prepareExecutedPlan(session, allowed.plan()), objections);
        // A task reads its settings from the properties of the thread that started its job.
        String before = context.getLocalProperty(FACTORY_MODE);
        context.setLocalProperty(FACTORY_MODE, INTERPRETED);
        try {
            return plan.map(SparkPlan::executeCollect)
                    .filter(rows -> objections.isZero() && rows.length <= allowed.limit());
        } finally {
            context.setLocalProperty(FACTORY_MODE, before);
        }
    }
}
