package dev.rowsmith.assertions.streaming;

import dev.rowsmith.values.RowType;
import dev.rowsmith.values.Rows;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/**
 * The managed table behind an input. It is the one source that a client can append to and remove again without
 * sharing a disk with the server.
 */
final class InputTable {
    /** A session has this setting, with the reason as its value, if tests must create no table through it. */
    private static final String REFUSAL = "rowsmith.tables.refusal";

    private final SparkSession spark;
    private final String name;
    private final RowType rowType;

    InputTable(SparkSession spark, String name, RowType rowType) {
        this.spark = spark;
        this.name = name;
        this.rowType = rowType;
        String refusal = spark.conf().get(REFUSAL, "");
        if (!refusal.isEmpty()) {
            throw new IllegalStateException("A stream's input needs a table. " + refusal);
        }
        String format = spark.conf().get("spark.sql.sources.default");
        spark.catalog().createTable(name, format, rowType.frameSchema(), Map.<String, String>of());
    }

    RowType rowType() {
        return rowType;
    }

    Dataset<Row> frameOf(List<Row> checked) {
        return Rows.toFrame(spark, rowType, checked);
    }

    Dataset<Row> read() {
        return spark.readStream().table(name);
    }

    /** One file, which the query sees whole or not at all, so the rows make exactly one micro-batch. */
    void append(Dataset<?> batch) {
        batch.coalesce(1).write().mode(SaveMode.Append).insertInto(name);
    }

    void drop() {
        spark.sql("DROP TABLE IF EXISTS " + name + " PURGE");
    }
}
