package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A stream of three rows does not keep its state in 200 partitions, whatever ran before it. */
@Isolated
class StreamPartitionsTest {
    private static final String PARTITIONS = "spark.sql.shuffle.partitions";

    @SparkTest
    static class Plain {
        @Test
        void afterAQueryThatTheProfileLeavesToSpark(SparkSession spark, @TempDir Path folder) throws Exception {
            spark.sql("SELECT uuid()").collectAsList();

            assertThat(statePartitions(spark, "json", folder)).isEqualTo(2);
            assertThat(spark.conf().get(PARTITIONS)).as("the session's own").isEqualTo("200");
        }

        @Test
        void theUsersNumberCounts(SparkSession spark, @TempDir Path folder) throws Exception {
            spark.conf().set(PARTITIONS, 1);

            assertThat(statePartitions(spark, "json", folder)).isEqualTo(1);
            assertThat(spark.conf().get(PARTITIONS)).isEqualTo("1");
        }
    }

    @SparkTest(
            conf = {
                "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
                "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog"
            })
    static class OnDelta {
        @Test
        void afterDeltasOwnQueries(SparkSession spark, @TempDir Path folder) throws Exception {
            assertThat(statePartitions(spark, "delta", folder)).isEqualTo(2);
        }
    }

    @Test
    void aStreamHasTwoStatePartitions() {
        Outcome.of(Map.of("rowsmith.profile", "small"), Plain.class).assertAllPassed(4);
    }

    @Test
    void soHasOneOnDelta() {
        Outcome.of(Map.of("rowsmith.profile", "small"), OnDelta.class).assertAllPassed(2);
    }

    private static long statePartitions(SparkSession spark, String format, Path folder) throws Exception {
        String input = folder.resolve("input").toString();
        spark.range(3).write().format(format).save(input);
        var reader = spark.readStream().format(format);
        StreamingQuery query = (format.equals("delta") ? reader : reader.schema("id BIGINT"))
                .load(input)
                .distinct()
                .writeStream()
                .format("noop")
                .option("checkpointLocation", folder.resolve("checkpoint").toString())
                .trigger(Trigger.AvailableNow())
                .start();
        query.awaitTermination();
        return query.recentProgress()[0].stateOperators()[0].numShufflePartitions();
    }
}
