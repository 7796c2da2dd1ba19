package dev.rowsmith.assertions.streaming;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.assertions.streaming.spi.StreamHost;
import dev.rowsmith.assertions.streaming.spi.StreamHosts;
import dev.rowsmith.junit.SparkTest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SparkTest
class TestStreamTest {
    @AfterEach
    void nothingIsLeftBehind(SparkSession spark) {
        assertThat(spark.streams().active()).isEmpty();
        assertThat(spark.sql("SHOW TABLES LIKE 'rowsmith_stream_*'").collectAsList())
                .isEmpty();
    }

    @Test
    void aWindowIsEmittedByTheBatchThatClosesItAndLateRowsAreDropped(SparkSession spark) {
        // snippet: streaming-window
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput clicks = stream.input("at TIMESTAMP");
            Dataset<Row> perMinute = clicks.frame()
                    .withWatermark("at", "1 minute")
                    .groupBy(window(col("at"), "1 minute"))
                    .count()
                    .select("window.start", "count");
            stream.start(perMinute, OutputMode.Append());

            assertThatFrame(clicks.feed(row("2024-03-01T10:00:10Z"), row("2024-03-01T10:00:50Z")))
                    .isEmpty();
            assertThatFrame(clicks.feed(row("2024-03-01T10:02:30Z"))) // Moves the watermark past 10:01.
                    .containsExactly(row("2024-03-01T10:00:00Z", 2));
            assertThatFrame(clicks.feed(row("2024-03-01T10:00:20Z"))).isEmpty(); // Too late.
            assertThatFrame(stream.output()).hasCount(1);
        }
        // end snippet
    }

    @Test
    void aFrameOfManyPartitionsIsOneBatchAndUpdateModeGivesOnlyWhatChanged(SparkSession spark) {
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput numbers = stream.input("id BIGINT");
            stream.start(numbers.frame().selectExpr("sum(id)"), OutputMode.Update());

            Dataset<Row> first = numbers.feed(spark.range(0, 4, 1, 4));
            assertThatFrame(numbers.feed(row(10))).containsExactly(row(16));
            assertThatFrame(first).containsExactly(row(6));
            assertThatFrame(stream.output()).containsExactly(row(6), row(16));
        }
    }

    @Test
    void completeModeGivesTheWholeResultOfSeveralInputs(SparkSession spark) {
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput left = stream.input("word STRING");
            StreamInput right = stream.input("word STRING");
            stream.start(left.frame().union(right.frame()).groupBy("word").count(), OutputMode.Complete());

            assertThatFrame(left.feed(row("a"))).containsExactly(row("a", 1));
            assertThatFrame(right.feed(row("b"))).containsExactlyInAnyOrder(row("a", 1), row("b", 1));
            assertThatFrame(stream.output()).hasCount(2);
        }
    }

    @Test
    void aFailingQueryNamesTheBatchAndTheCause(SparkSession spark) {
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput numbers = stream.input("n INT");
            stream.start(numbers.frame().selectExpr("1 / n"), OutputMode.Append());
            assertThatFrame(numbers.feed()).isEmpty();

            assertThatThrownBy(() -> numbers.feed(row(0)))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageStartingWith("The streaming query failed on batch 2")
                    .hasMessageContaining("DIVIDE_BY_ZERO");
        }
    }

    @Test
    void aQueryThatNeverRestsFailsInsteadOfHanging(SparkSession spark) {
        try (TestStream stream = TestStream.of(spark).withTimeout(Duration.ofMillis(200))) {
            Dataset<Row> endless = spark.readStream()
                    .format("rate-micro-batch")
                    .option("rowsPerBatch", 1)
                    .load();

            assertThatThrownBy(() -> stream.start(endless, OutputMode.Append()))
                    .hasMessageStartingWith("The streaming query did not come to rest at its start within 200 ms");
        }
    }

    @Test
    void createsNothingWhereTablesAreRefused(SparkSession spark) {
        Runnable detach = StreamHosts.attach(spark, new StreamHost() {
            @Override
            public Optional<String> tableRefusal() {
                return Optional.of("Name a test catalog.");
            }
        });
        try {
            for (SparkSession session : List.of(spark, spark.newSession())) {
                assertThatIllegalStateException()
                        .isThrownBy(() -> TestStream.of(session).input("n INT"))
                        .withMessage("A stream's input needs a table. Name a test catalog.");
            }
        } finally {
            detach.run();
        }
    }

    @Test
    void aSessionWithoutAHostIsFollowedThroughSparksOwnApi(SparkSession spark) {
        Runnable detach = StreamHosts.attach(spark, new StreamHost() {});
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput numbers = stream.input("n INT");
            StreamInput unread = stream.input("n INT");
            unread.frame();
            stream.start(numbers.frame().selectExpr("6 div n"), OutputMode.Append());

            assertThatFrame(numbers.feed(row(2))).containsExactly(row(3));
            assertThatThrownBy(() -> unread.feed(row(1))).hasMessageContaining("did not read the batch");
            assertThatThrownBy(() -> numbers.feed(row(0))).hasMessageContainingAll("on batch 3", "DIVIDE_BY_ZERO");
        } finally {
            detach.run();
        }
    }

    @Test
    void mistakesAreNamed(SparkSession spark) {
        TestStream stream = TestStream.of(spark);
        StreamInput numbers = stream.input("n INT");
        try (stream) {
            assertThatIllegalStateException().isThrownBy(numbers::feed).withMessageContaining("stream.start");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> stream.start(spark.range(1), OutputMode.Append()))
                    .withMessageStartingWith("The frame is not streaming");
            stream.start(numbers.frame(), OutputMode.Append());
            assertThatIllegalStateException()
                    .isThrownBy(stream.input("unused INT")::feed)
                    .withMessageStartingWith("The query does not read this input");
            assertThatIllegalStateException()
                    .isThrownBy(stream::restart)
                    .withMessageStartingWith("restart needs a query with a sink and a checkpoint of its own");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> stream.advanceTime(Duration.ofSeconds(-1)))
                    .withMessageStartingWith("Time must advance");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> numbers.feed(numbers.frame()))
                    .withMessageContaining("this one is streaming");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> numbers.feed(spark.range(1)))
                    .withMessageContainingAll("input: struct<n:int>", "batch: struct<id:bigint>");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> numbers.feed(row(1), row("x")))
                    .withMessageContaining("row 2");
        }
        assertThatIllegalStateException().isThrownBy(numbers::feed).withMessageContaining("closed");
    }
}
