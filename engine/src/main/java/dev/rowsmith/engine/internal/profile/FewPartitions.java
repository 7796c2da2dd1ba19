package dev.rowsmith.engine.internal.profile;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;
import scala.util.Try;

/**
 * Adaptive execution merges the 200 partitions of a small shuffle, except in a stream and at the top of a cached plan.
 * Spark plans those in a clone of the user's session, and this class gives the clone fewer partitions.
 */
final class FewPartitions {
    private static final String PARTITIONS = "spark.sql.shuffle.partitions";
    private static final String MERGES_LAST_STAGE = "spark.sql.adaptive.applyFinalStageShuffleOptimizations";

    // Both divide 200, so keys that share a partition on stock Spark share one here.
    private static final String FOR_A_STREAM = "2";
    private static final String FOR_A_BATCH = "8";

    private static final double SMALL_BYTES = 10 << 20;

    /** The settings of the session that this thread is about to clone for a stream. */
    private static final ThreadLocal<@Nullable SQLConf> STARTING_A_STREAM = new ThreadLocal<>();

    private FewPartitions() {}

    static void install(SparkSessionExtensions extensions) {
        extensions.injectCheckRule(session -> plan -> {
            if (plan instanceof WriteToStream) {
                beforeCloningForStream(session.sessionState().conf());
            }
            return BoxedUnit.UNIT;
        });
        // Spark asks for a session's columnar rules as it builds the session, just after it has copied the settings.
        extensions.injectColumnar(session -> {
            afterCloning();
            return new ColumnarRule();
        });
        extensions.injectPreCBORule(session -> new Rule<LogicalPlan>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                beforePlanning(session, plan);
                return plan;
            }
        });
    }

    // A stream fixes its number of state partitions before any rule sees the clone, so the clone must inherit it.
    private static void beforeCloningForStream(SQLConf conf) {
        if (!conf.contains(PARTITIONS)) {
            conf.setConfString(PARTITIONS, FOR_A_STREAM);
            STARTING_A_STREAM.set(conf);
        }
    }

    private static void afterCloning() {
        SQLConf original = STARTING_A_STREAM.get();
        STARTING_A_STREAM.remove();
        if (original != null && original.getConfString(PARTITIONS).equals(FOR_A_STREAM)) {
            original.unsetConf(PARTITIONS);
        }
    }

    private static void beforePlanning(SparkSession session, LogicalPlan plan) {
        SQLConf conf = session.sessionState().conf();
        boolean merges = conf.adaptiveExecutionEnabled()
                && conf.coalesceShufflePartitionsEnabled()
                && Boolean.parseBoolean(conf.getConfString(MERGES_LAST_STAGE, "true"));
        if (!merges && !conf.contains(PARTITIONS) && !readsMuch(plan, conf)) {
            conf.setConfString(PARTITIONS, FOR_A_BATCH);
        }
    }

    // An RDD has no known size, and in a test it is most likely small.
    private static boolean readsMuch(LogicalPlan plan, SQLConf conf) {
        return asJava(plan.collectLeaves()).stream()
                .map(leaf -> Try.apply(() -> leaf.stats().sizeInBytes().doubleValue()))
                .filter(Try::isSuccess)
                .map(Try::get)
                .anyMatch(bytes -> bytes > SMALL_BYTES && bytes < conf.defaultSizeInBytes());
    }
}
