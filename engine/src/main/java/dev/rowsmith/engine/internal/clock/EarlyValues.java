package dev.rowsmith.engine.internal.clock;

import dev.rowsmith.engine.internal.hook.CaseClasses;
import dev.rowsmith.engine.internal.rerun.PlanEdits;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestamp;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Pivot;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;
import scala.PartialFunction;

/**
 * Fixes the time in the arguments of {@code IDENTIFIER}, {@code EXECUTE IMMEDIATE}, {@code range} and {@code PIVOT},
 * and in a {@code VALUES} list. Spark computes those as soon as it has resolved their functions, so the functions are
 * known here by their names.
 */
record EarlyValues(Reading reading) {
    private static final Set<String> NODES = Set.of("PlanWithUnresolvedIdentifier", "UnresolvedExecuteImmediate");

    LogicalPlan fix(LogicalPlan node) {
        boolean isRange = node instanceof UnresolvedTableValuedFunction call
                && call.name().mkString(".").equalsIgnoreCase("range");
        if (isRange || NODES.contains(node.nodeName())) {
            return PlanEdits.expressions(node, this::fixCall);
        }
        if (node instanceof Pivot pivot) {
            Pivot fixed =
                    CaseClasses.with(pivot, "pivotValues", pivot.pivotValues().map(this::fixCalls));
            return PlanEdits.expressions(fixed, this::fixName);
        }
        if (node instanceof UnresolvedInlineTable) {
            // Spark leaves the calls in a VALUES list for later.
            return PlanEdits.expressions(node, part -> part instanceof Literal ? reading.replace(part) : fixName(part));
        }
        return PlanEdits.expressions(node, this::fixName);
    }

    private Expression fixName(Expression part) {
        return part.nodeName().equals("ExpressionWithUnresolvedIdentifier") ? fixCalls(part) : part;
    }

    private Expression fixCalls(Expression root) {
        return root.transformUp(PartialFunction.fromFunction(this::fixCall));
    }

    private Expression fixCall(Expression part) {
        String name = "";
        if (part instanceof UnresolvedFunction call && call.arguments().isEmpty()) {
            name = call.nameParts().mkString(".");
        } else if (part instanceof UnresolvedAttribute word && word.name().matches("(?i)current_\\w+")) {
            name = word.name();
        }
        return reading.replace(
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "current_date", "curdate" -> new CurrentDate(Option.empty());
                    case "current_timestamp", "now" -> new CurrentTimestamp();
                    case "localtimestamp" -> new LocalTimestamp(Option.empty());
                    case "unix_timestamp" -> new Literal(reading.now().getEpochSecond(), DataTypes.LongType);
                    default -> part;
                });
    }
}
