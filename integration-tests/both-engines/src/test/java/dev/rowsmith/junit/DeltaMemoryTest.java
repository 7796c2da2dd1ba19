package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.engine.TestFiles;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Delta's cache would keep each test's tables, and through them its session, for an hour. */
@Isolated
class DeltaMemoryTest {
    @SparkTest
    static class OpensTwoLogs {
        @Test
        void inTheCatalogAndInABucket(SparkSession spark, TestTables tables, TestFiles files) {
            long before = DeltaLog$.MODULE$.cacheSize();

            spark.sql("CREATE TABLE ids (id INT) USING delta");
            spark.sql("CREATE TABLE delta.`gs://lake/ids` (id INT) USING delta");

            assertThat(DeltaLog$.MODULE$.cacheSize()).isGreaterThanOrEqualTo(before + 2);
        }
    }

    @Test
    void theLogsOfATestsTablesGoWithIt() {
        DeltaLog$.MODULE$.clearCache();

        Outcome.of(OpensTwoLogs.class).assertAllPassed(2);

        assertThat(DeltaLog$.MODULE$.cacheSize()).isZero();
    }
}
