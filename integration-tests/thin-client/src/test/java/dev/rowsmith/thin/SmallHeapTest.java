package dev.rowsmith.thin;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.SparkTest;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
    private static final String HEAP = "-Xmx256m";

    @Test
    void findsOneChangedCellIn20MillionRowsAndNeverHoldsTooMuch(@TempDir Path folder) throws Exception {
        try (Server server = Server.start(folder)) {
            String output = Suite.start(folder, Large.class, Map.of("SPARK_REMOTE", server.url()), HEAP)
                    .finish();

            assertThat(Suite.results(output))
                    .containsExactlyInAnyOrder("PASSED", "FAILED [Connect] 1 of 20,000,000 rows differs");
            assertThat(output).contains("""
                            id | name   | column | expected |   actual
                      12345678 | "n678" | amount |       -1 | 24691356
                    """);
        }
    }

    @SparkTest
    static class Large {
        @Test
        void oneChangedCell(SparkSession spark) {
            Dataset<Row> actual =
                    spark.range(20_000_000).selectExpr("id", "concat('n', id % 1000) AS name", "id * 2 AS amount");

            assertThatFrame(actual)
                    .hasSameRowsAs(actual.selectExpr("id", "name", "if(id = 12345678, -1, amount) AS amount"));
        }

        @Test
        void fewRowsThatAreTwiceTheHeap(SparkSession spark) {
            Dataset<Row> heavy = spark.range(500).selectExpr("id", "repeat(char(97 + id % 26), 1000000) AS text");

            assertThatFrame(heavy).hasCount(500).hasSameRowsAs(heavy);
        }
    }
}
