package dev.rowsmith.engine.internal.guard;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.rowsmith.engine.internal.guard.WireRisk.Kind;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.AppendColumns;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MapElements;
import org.apache.spark.sql.catalyst.plans.logical.MapPartitions;
import org.apache.spark.sql.catalyst.plans.logical.TypedFilter;
import org.apache.spark.sql.execution.ExternalRDD;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import scala.runtime.BoxedUnit;

/** Finds the RDDs, local paths and user functions in a plan. */
final class WireRisks {
    private WireRisks() {}

    static void inspect(LogicalPlan plan, SparkSession session, Watch watch) {
        String warehouse =
                new Path(session.sessionState().conf().warehousePath()).toUri().getPath() + "/";
        for (LogicalPlan node : Plans.allNodes(plan)) {
            if (readsAnRdd(node)) {
                watch.sawRisk(new WireRisk(Kind.RDD, "a frame made from an RDD"));
            }
            if (callsALambda(node)) {
                watch.sawRisk(new WireRisk(Kind.UDF, "the function given to " + node.nodeName()));
            }
            for (Path path : paths(node)) {
                if ("file".equals(path.toUri().getScheme())
                        && !path.toUri().getPath().startsWith(warehouse)) {
                    watch.sawRisk(new WireRisk(Kind.LOCAL_PATH, path.toUri().getPath()));
                }
            }
            for (Expression root : asJava(node.expressions())) {
                root.foreach(expression -> {
                    if (expression instanceof UserDefinedExpression function) {
                        watch.sawRisk(new WireRisk(Kind.UDF, function.name()));
                    }
                    return BoxedUnit.UNIT;
                });
            }
        }
    }

    // A checkpoint is an RDD too, but one that a Connect server makes and keeps by itself.
    private static boolean readsAnRdd(LogicalPlan node) {
        return node instanceof ExternalRDD<?>
                || (node instanceof LogicalRDD scan
                        && scan.rdd().checkpointData().isEmpty());
    }

    // Every grouped typed operation starts with the key function, which is an AppendColumns.
    private static boolean callsALambda(LogicalPlan node) {
        return node instanceof MapElements
                || node instanceof MapPartitions
                || node instanceof TypedFilter
                || node instanceof AppendColumns;
    }

    // The files of a catalog table are the server's business, wherever they lie.
    private static List<Path> paths(LogicalPlan node) {
        if (node instanceof LogicalRelation scan
                && scan.catalogTable().isEmpty()
                && scan.relation() instanceof HadoopFsRelation files) {
            return asJava(files.location().rootPaths());
        }
        if (node instanceof DataSourceV2Relation scan && scan.table() instanceof FileTable files) {
            return asJava(files.fileIndex().rootPaths());
        }
        if (node instanceof InsertIntoHadoopFsRelationCommand write
                && write.catalogTable().isEmpty()) {
            return List.of(write.outputPath());
        }
        return List.of();
    }
}
