package dev.rowsmith.benchmarks;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;

import dev.rowsmith.junit.Engine;
import dev.rowsmith.junit.SparkTest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unordered equality of 5 million rows of six mixed columns, in Parquet files with their rows in different orders. */
@SparkTest
class LargeWork {
    private static final long ROWS = 5_000_000;

    @Test
    void compare(SparkSession spark, Engine engine, @TempDir Path folder) {
        Supplier<Dataset<Row>> actual = stored(spark, folder.resolve("actual"), "id", "false");
        Supplier<Dataset<Row>> equal = stored(spark, folder.resolve("equal"), (ROWS - 1) + " - id", "false");
        Supplier<Dataset<Row>> changed = stored(spark, folder.resolve("changed"), (ROWS - 1) + " - id", "id = 3141592");

        String same = "5 million equal rows";
        new Race(same, () -> assertThatFrame(actual.get()).hasSameRowsAs(equal.get()))
                .against("exceptAll both ways", () -> exceptAll(actual.get(), equal.get()))
                .run(1, 1);
        new Race(
                        "5 million rows, one changed cell",
                        Race.rejecting(
                                "changed", () -> assertThatFrame(actual.get()).hasSameRowsAs(changed.get())))
                .against("exceptAll both ways", Race.rejecting("changed", () -> exceptAll(actual.get(), changed.get())))
                .run(1, 1);
        // Parquet's statistics cannot narrow a search by id in these files.
        Supplier<Dataset<Row>> scattered =
                stored(spark, folder.resolve("scattered"), "id * 1000003 % " + ROWS, "false");
        Supplier<Dataset<Row>> scatteredChanged =
                stored(spark, folder.resolve("scattered-changed"), "id * 2000003 % " + ROWS, "id = 3141592");
        new Race(
                        "the same, in files that are not sorted by id",
                        Race.rejecting(
                                "changed",
                                () -> assertThatFrame(scattered.get()).hasSameRowsAs(scatteredChanged.get())))
                .run(1, 1);

        if (engine == Engine.CLASSIC && !Race.ALONE) {
            // It needs RDDs, so it has no Connect side, and it is too slow to repeat.
            Race.time(same, "spark-fast-tests", 1, () -> Peer.large(actual.get(), equal.get()));
        }
    }

    private static Supplier<Dataset<Row>> stored(SparkSession spark, Path folder, String id, String isChanged) {
        rows(spark, ROWS, id, isChanged).write().parquet(folder.toString());
        return () -> spark.read().parquet(folder.toString());
    }

    /** Takes SQL for each row's id, and for whether its name is the changed one. */
    static Dataset<Row> rows(SparkSession spark, long count, String id, String isChanged) {
        return spark.range(count)
                .selectExpr(id + " AS id")
                .selectExpr(
                        "id",
                        "if(" + isChanged + ", 'changed', concat('customer ', id % 100003)) AS name",
                        "id / 7D AS ratio",
                        "cast(id % 99991 * 0.01 AS DECIMAL(12,2)) AS price",
                        "date_add(date'2020-01-01', int(id % 1500)) AS day",
                        "nullif(int(id % 11), 0) AS quantity");
    }

    private static void exceptAll(Dataset<Row> actual, Dataset<Row> expected) {
        List<Row> different = actual.exceptAll(expected)
                .union(expected.exceptAll(actual))
                .limit(20)
                .collectAsList();
        if (!different.isEmpty()) throw new AssertionError(different.toString());
    }
}
