package dev.rowsmith.engine.internal.catalog;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.rowsmith.engine.internal.hook.CaseClasses;
import dev.rowsmith.engine.internal.hook.Hooks;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;

/** Writes to a file table of the session catalog as a catalog's own tables are written. */
record FileWrites(SparkSession session, CatalogTable table, Runnable afterWrite) {
    private static final String OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode";

    void append(Dataset<Row> rows) {
        insert(rows, "INTO");
    }

    /** The rows are computed first, so they may come from the table itself. */
    void replaceAll(Dataset<Row> rows) {
        overwrite(rows.localCheckpoint(true), "static");
    }

    /** Deletes the rows for which the condition holds, and adds the given ones. */
    void replace(Column condition, Dataset<Row> rows) {
        replaceAll(session.table(name())
                .where(not(coalesce(condition, lit(false))))
                .unionByName(rows));
    }

    /** Replaces the partitions that the rows belong to. A table without partitions is one partition. */
    void replacePartitions(List<Row> rows, StructType schema) {
        if (!rows.isEmpty() || asJava(table.partitionColumnNames()).isEmpty()) {
            overwrite(session.createDataFrame(rows, schema), "dynamic");
        }
    }

    private void overwrite(Dataset<Row> rows, String mode) {
        SQLConf settings = rows.sparkSession().sessionState().conf();
        String before = settings.getConfString(OVERWRITE_MODE);
        settings.setConfString(OVERWRITE_MODE, mode);
        try {
            insert(rows, "OVERWRITE");
        } finally {
            settings.setConfString(OVERWRITE_MODE, before);
        }
    }

    /** {@code insertInto} would not find a table of the session catalog while another catalog is the current one. */
    private void insert(Dataset<Row> rows, String how) {
        Column[] inTableOrder = Arrays.stream(table.schema().fieldNames())
                .map(name -> col(QuotingUtils.quoteIdentifier(name)))
                .toArray(Column[]::new);
        var planner = (org.apache.spark.sql.classic.SparkSession) rows.sparkSession();
        LogicalPlan template = Hooks.call(
                "INSERT statements",
                () -> planner.sessionState().sqlParser().parsePlan("INSERT " + how + " " + name() + " SELECT 1"));
        LogicalPlan query = rows.select(inTableOrder).queryExecution().analyzed();
        // A frame runs its command when it is made.
        org.apache.spark.sql.classic.Dataset.ofRows(planner, CaseClasses.with(template, "query", query));
        afterWrite.run();
    }

    private String name() {
        return table.identifier().quotedString();
    }
}
