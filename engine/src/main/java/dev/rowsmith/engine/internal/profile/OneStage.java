package dev.rowsmith.engine.internal.profile;

import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.exchange.ValidateRequirements;

/**
 * Replaces each shuffle into one partition by reading the input's partitions in turn. The rows are the same, and the
 * query needs one task and no files. Shuffles that the user asked for stay.
 */
final class OneStage extends Rule<SparkPlan> {
    @Override
    public SparkPlan apply(SparkPlan plan) {
        // Adaptive execution and stateful streams lay their stages out around the shuffles.
        if (plan.conf().adaptiveExecutionEnabled() || plan.exists(OneStage::isStreaming)) {
            return plan;
        }
        SparkPlan merged = merge(plan);
        return ValidateRequirements.validate(merged) ? merged : plan;
    }

    private static SparkPlan merge(SparkPlan node) {
        if (node instanceof ShuffleExchangeExec shuffle
                && shuffle.outputPartitioning().numPartitions() == 1
                && shuffle.shuffleOrigin().equals(ENSURE_REQUIREMENTS$.MODULE$)) {
            return new CoalesceExec(1, merge(shuffle.child()));
        }
        return node.mapChildren(OneStage::merge);
    }

    private static boolean isStreaming(SparkPlan node) {
        return node.logicalLink().isDefined() && node.logicalLink().get().isStreaming();
    }
}
