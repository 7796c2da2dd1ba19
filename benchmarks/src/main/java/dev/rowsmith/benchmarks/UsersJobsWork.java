package dev.rowsmith.benchmarks;

import static org.apache.spark.sql.functions.col;

import dev.rowsmith.junit.SparkTest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large jobs with no code of Rowsmith's in them. They lean on generated code, on libraries, and on the user's own. */
@SparkTest
class UsersJobsWork {
    private static final long ROWS = 2_000_000;

    @Test
    void jobs(SparkSession spark, @TempDir Path folder) {
        String input = folder.resolve("input").toString();
        LargeWork.rows(spark, ROWS, "id * 1000003 % " + ROWS, "false").write().parquet(input);
        spark.udf().register("initials", (UDF1<String, String>) UsersJobsWork::initials, DataTypes.StringType);

        time(
                spark,
                input,
                "a join and an aggregate",
                rows -> rows.join(spark.read().parquet(input).select("id"), "id")
                        .groupBy("name")
                        .agg(functions.sum("price")));
        time(
                spark,
                input,
                "a window",
                rows -> rows.selectExpr("id", "sum(price) OVER (PARTITION BY day ORDER BY id) AS running"));
        time(
                spark,
                input,
                "JSON, written and parsed",
                rows -> rows.limit(500_000)
                        .selectExpr("from_json(to_json(struct(*)), '"
                                + rows.schema().toDDL() + "')"));
        time(spark, input, "a UDF", rows -> rows.select(functions.call_udf("initials", col("name"))));
        time(
                spark,
                input,
                "array functions, which Spark interprets",
                rows -> rows.selectExpr(
                        "aggregate(transform(sequence(1, 8), n -> n * id), 0L, (total, n) -> total + n % 7)"));
    }

    private static void time(SparkSession spark, String input, String work, UnaryOperator<Dataset<Row>> job) {
        new Race(
                        work,
                        () -> job.apply(spark.read().parquet(input))
                                .write()
                                .format("noop")
                                .mode("overwrite")
                                .save())
                .run(1, 1);
    }

    private static String initials(String name) {
        return Arrays.stream(name.split("\\s+"))
                .map(word -> word.substring(0, 1))
                .collect(Collectors.joining("."));
    }
}
