package com.example;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rowsmith.assertions.streaming.StreamInput;
import dev.rowsmith.assertions.streaming.TestStream;
import dev.rowsmith.junit.SparkTest;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code TestStream} steps a query through classes that Spark moves between versions. */
@SparkTest(conf = "spark.sql.shuffle.partitions=1")
class StreamTest {
    private static final boolean REMOTE = StreamTest.class.getResource("/junit-platform.properties") != null;

    @Test
    void feedsAQuery(SparkSession spark) {
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput words = stream.input("word STRING");
            stream.start(words.frame().groupBy("word").count(), OutputMode.Update());

            assertThatFrame(words.feed(row("a"), row("a"))).containsExactly(row("a", 2));
            assertThatFrame(words.feed(row("a"))).containsExactly(row("a", 3));
        }
    }

    @Test
    void restartsAJobAndMovesItsClock(SparkSession spark, @TempDir Path folder) {
        String out = folder.resolve("out").toString();
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput numbers = stream.input("n INT");
            stream.start(() -> numbers.frame()
                    .selectExpr("n", "unix_seconds(current_timestamp()) AS at")
                    .writeStream()
                    .option("checkpointLocation", folder.resolve("checkpoint").toString())
                    .start(out)
                    .awaitTermination());
            numbers.send(row(1));
            stream.restart();

            if (REMOTE) {
                assertThatIllegalStateException().isThrownBy(stream::replayLastBatch);
            } else {
                stream.replayLastBatch();
                stream.advanceTime(Duration.ofDays(10));
            }
            numbers.send(row(2));
        }

        assertThatFrame(spark.read().parquet(out).select("n")).containsExactlyInAnyOrder(row(1), row(2));
        assertThat(spark.read()
                        .parquet(out)
                        .selectExpr("(max(at) - min(at)) div 86400")
                        .head()
                        .getLong(0))
                .isEqualTo(REMOTE ? 0 : 10);
    }
}
