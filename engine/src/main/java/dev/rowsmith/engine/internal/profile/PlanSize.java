package dev.rowsmith.engine.internal.profile;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.rowsmith.assertions.internal.spark.SizeGuard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.MultiInstanceRelation;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayRepeat;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Sequence;
import org.apache.spark.sql.catalyst.expressions.StringRepeat;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.CollectMetrics;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.plans.logical.Sample;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** Estimates how many rows a plan handles, erring on the large side: a large plan merely runs on stock settings. */
final class PlanSize {
    private static final double SMALL_ROWS = 20_000;
    private static final double UNKNOWN = Double.POSITIVE_INFINITY;
    private static final double ROWS_PER_GENERATOR_CALL = 10;
    private static final double PAIRS_PER_EQUI_JOIN_MATCH = 100;

    private final Map<Long, Double> rowsByCte = new HashMap<>();
    private boolean buildsLongArrays;

    private PlanSize() {}

    static boolean isSmall(LogicalPlan plan) {
        // A stream's size is unknown, and it is its number of shuffle partitions that makes a small one slow.
        return plan.isStreaming() || new PlanSize().rows(plan) <= SMALL_ROWS;
    }

    private double rows(LogicalPlan node) {
        if (dependsOnPartitions(node)) {
            return UNKNOWN;
        }
        List<Double> inputs = asJava(node.children()).stream().map(this::rows).toList();
        double rows = inputs.isEmpty()
                ? leafRows(node)
                : inputs.stream().mapToDouble(Double::doubleValue).sum();
        buildsLongArrays |= asJava(node.expressions()).stream().anyMatch(root -> root.exists(PlanSize::repeats));
        if (node instanceof Join join) {
            boolean equi = join.condition().exists(condition -> condition.exists(PlanSize::equates));
            rows = Math.max(rows, inputs.get(0) * inputs.get(1) / (equi ? PAIRS_PER_EQUI_JOIN_MATCH : 1));
        } else if (node instanceof Generate) {
            rows *= buildsLongArrays ? UNKNOWN : ROWS_PER_GENERATOR_CALL;
        } else if (node instanceof CTERelationDef cte) {
            rowsByCte.put(cte.id(), rows);
        }
        for (LogicalPlan subquery : asJava(node.subqueries())) {
            rows += rows(subquery);
        }
        return rows;
    }

    private double leafRows(LogicalPlan leaf) {
        if (leaf instanceof LocalRelation local) {
            return Math.max(1, local.data().size());
        }
        if (leaf instanceof Range range) {
            return Math.max(1, range.numElements().doubleValue());
        }
        if (leaf instanceof CTERelationRef reference) {
            return rowsByCte.getOrDefault(reference.cteId(), UNKNOWN);
        }
        if (leaf instanceof LogicalRelation stored) {
            return Math.max(1, stored.relation().sizeInBytes());
        }
        // What is left is either another source of rows, or a command or a name, which has none.
        return leaf instanceof MultiInstanceRelation ? UNKNOWN : 1;
    }

    // Random numbers, samples and ids are drawn per partition, so these plans get the partitions of stock Spark.
    private static boolean dependsOnPartitions(LogicalPlan node) {
        return node instanceof Sample
                || node instanceof CollectMetrics
                || asJava(node.expressions()).stream().anyMatch(PlanSize::isDrawnPerPartition);
    }

    // The column that bounds what an assertion reads looks at a row's position, but never changes a result.
    private static boolean isDrawnPerPartition(Expression root) {
        return root.resolved()
                && !root.deterministic()
                && !(root instanceof Alias column && column.name().equals(SizeGuard.COLUMN));
    }

    private static boolean equates(Expression expression) {
        return expression instanceof EqualTo || expression instanceof EqualNullSafe;
    }

    private static boolean repeats(Expression expression) {
        return expression instanceof Sequence
                || expression instanceof ArrayRepeat
                || expression instanceof StringRepeat;
    }
}
