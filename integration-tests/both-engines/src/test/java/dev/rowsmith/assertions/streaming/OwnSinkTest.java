package dev.rowsmith.assertions.streaming;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.assertions.streaming.spi.StreamHost;
import dev.rowsmith.assertions.streaming.spi.StreamHosts;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import dev.rowsmith.junit.TestTables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries that the code under test starts, and queries with processing-time timers. */
@SparkTest(conf = "spark.sql.shuffle.partitions=1")
class OwnSinkTest {
    @TempDir
    Path folder;

    @AfterEach
    void nothingIsLeftRunning(SparkSession spark) {
        assertThat(spark.streams().active()).isEmpty();
    }

    /** As a job's main: it finds its session and its source itself, and never returns. */
    static void copyClicks(Path checkpoint) throws Exception {
        SparkSession.builder()
                .getOrCreate()
                .readStream()
                .table("clicks")
                .dropDuplicates()
                .writeStream()
                .option("checkpointLocation", checkpoint.toString())
                .trigger(Trigger.ProcessingTime("1 hour"))
                .toTable("unique_clicks")
                .awaitTermination();
    }

    @Test
    void drivesAJobThroughARestartAndAReplay(SparkSession spark, TestTables tables, @TempDir Path checkpoint) {
        // snippet: streaming-own-sink
        tables.seed("clicks", Frames.of("page STRING"));

        try (TestStream stream = TestStream.of(spark)) {
            StreamInput clicks = stream.table("clicks");
            stream.start(() -> copyClicks(checkpoint));

            clicks.send(row("home"));
            stream.restart();
            clicks.send(row("home"), row("cart")); // The restored state knows "home".
            stream.replayLastBatch();

            assertThatFrame(spark.table("unique_clicks")).containsExactlyInAnyOrder(row("home"), row("cart"));
        }
        // end snippet
    }

    @Test
    void aReplayShowsASinkThatIsNotIdempotent(SparkSession spark) {
        String out = folder.resolve("out").toString();
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput events = stream.input("at TIMESTAMP");
            stream.start(() -> events.frame()
                    .withWatermark("at", "1 minute") // So an empty batch follows each that has input.
                    .dropDuplicates("at")
                    .writeStream()
                    .option("checkpointLocation", folder.resolve("checkpoint").toString())
                    .foreachBatch((VoidFunction2<Dataset<Row>, Long>) (batch, id) -> batch.selectExpr(id + " AS batch")
                            .write()
                            .mode("append")
                            .parquet(out))
                    .start());
            assertThatIllegalStateException()
                    .isThrownBy(stream::replayLastBatch)
                    .withMessage("There is no batch to replay. Send one first.");
            assertThatIllegalStateException()
                    .isThrownBy(() -> events.feed(row("2024-03-01T09:00:00Z")))
                    .withMessageStartingWith("The query writes to a sink of its own");

            events.send(row("2024-03-01T10:00:00Z"));
            stream.replayLastBatch();

            assertThatFrame(spark.read().parquet(out)).containsExactly(row(0), row(0));
        }
    }

    @Test
    void aJobThatEndsByItselfRunsAgainForEachBatchAndAfterAFailure(SparkSession spark) throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        try (TestStream stream = TestStream.of(spark)) {
            stream.start(() -> divide(spark, "6 div int(value)"));
            stream.deliver(() -> Files.writeString(in.resolve("a"), "2"));
            assertThatThrownBy(() -> stream.deliver(() -> Files.writeString(folder.resolve("elsewhere"), "3")))
                    .hasMessageStartingWith("The streaming query found no new input");
            assertThatThrownBy(() -> stream.deliver(() -> Files.writeString(in.resolve("b"), "0")))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageStartingWith("The streaming query failed on batch 3")
                    .hasMessageContaining("DIVIDE_BY_ZERO");

            stream.restart(() -> divide(spark, "6 div nullif(int(value), 0)"));

            assertThatFrame(spark.read().parquet(folder.resolve("out").toString()))
                    .containsExactlyInAnyOrder(row(3), row((Object) null));
        }
    }

    private void divide(SparkSession spark, String expression) throws Exception {
        spark.readStream()
                .text(folder.resolve("in").toString())
                .selectExpr(expression + " AS n")
                .writeStream()
                .option("checkpointLocation", folder.resolve("checkpoint").toString())
                .trigger(Trigger.AvailableNow())
                .start(folder.resolve("out").toString())
                .awaitTermination();
    }

    @Test
    void oneQueryOfAJobFeedsTheNext(SparkSession spark) {
        String middle = folder.resolve("middle").toString();
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput numbers = stream.input("n INT");
            stream.start(() -> {
                numbers.frame()
                        .writeStream()
                        .option("checkpointLocation", folder.resolve("first").toString())
                        .start(middle);
                spark.readStream()
                        .schema("n INT")
                        .parquet(middle)
                        .writeStream()
                        .format("memory")
                        .queryName("last")
                        .start();
                spark.streams().awaitAnyTermination();
            });

            numbers.send(row(1));

            assertThatFrame(spark.table("last")).containsExactly(row(1));
        }
    }

    private static Dataset<String> idleUsers(Dataset<Row> clicks) {
        FlatMapGroupsWithStateFunction<String, Row, Boolean, String> onIdle = (user, rows, state) -> {
            if (state.hasTimedOut()) {
                state.remove();
                return List.of(user).iterator();
            }
            state.update(true);
            state.setTimeoutDuration("30 minutes");
            return List.<String>of().iterator();
        };
        return clicks.groupByKey((MapFunction<Row, String>) click -> click.getString(0), Encoders.STRING())
                .flatMapGroupsWithState(
                        onIdle,
                        OutputMode.Append(),
                        Encoders.BOOLEAN(),
                        Encoders.STRING(),
                        GroupStateTimeout.ProcessingTimeTimeout());
    }

    @Test
    void aTimeoutFiresWhenTheTestSaysSoToTheMillisecond(SparkSession spark) {
        // snippet: streaming-time
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput clicks = stream.input("user STRING");
            stream.start(idleUsers(clicks.frame()), OutputMode.Append()); // Times out after 30 minutes.
            clicks.send(row("ada"));

            stream.advanceTime(Duration.ofMinutes(30));
            assertThatFrame(stream.output()).isEmpty();
            stream.advanceTime(Duration.ofMillis(1));
            assertThatFrame(stream.output()).containsExactly(row("ada"));
        }
        // end snippet
    }

    @Test
    void withoutTheDriverTimersDoNotHangAndTheRestIsRefused(SparkSession test) {
        SparkSession spark = test.newSession();
        spark.conf().set("spark.sql.shuffle.partitions", 1);
        Runnable detach = StreamHosts.attach(spark, new StreamHost() {});
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput clicks = stream.input("user STRING");
            stream.start(() -> idleUsers(clicks.frame())
                    .writeStream()
                    .format("noop")
                    .option("checkpointLocation", folder.toString())
                    .start()
                    .awaitTermination());

            clicks.send(row("ada"));

            assertThat(spark.streams()
                            .active()[0]
                            .lastProgress()
                            .stateOperators()[0]
                            .numRowsTotal())
                    .isEqualTo(1);
            assertThatIllegalStateException()
                    .isThrownBy(() -> stream.advanceTime(Duration.ofHours(1)))
                    .withMessageContainingAll("advanceTime", "not on a remote server");
            assertThatIllegalStateException()
                    .isThrownBy(stream::replayLastBatch)
                    .withMessageContainingAll("replayLastBatch", "not on a remote server");
        } finally {
            detach.run();
        }
    }

    @Test
    void mistakesInAJobAreNamed(SparkSession spark) {
        try (TestStream stream = TestStream.of(spark)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> stream.start(() -> {}))
                    .withMessageStartingWith("The code started no streaming query");
        }
        try (TestStream stream = TestStream.of(spark)) {
            assertThatThrownBy(() -> stream.start(() -> spark.sql("SELECT nope")))
                    .hasMessageStartingWith("The code that runs the streaming query failed at its start")
                    .hasMessageContaining("UNRESOLVED_COLUMN");
        }
        try (TestStream stream = TestStream.of(spark).withTimeout(Duration.ofMillis(100))) {
            assertThatThrownBy(() -> stream.start(() -> Thread.sleep(60_000)))
                    .hasMessageContaining("has neither returned nor called awaitTermination()");
        }
        try (TestStream stream = TestStream.of(spark)) {
            StreamInput read = stream.input("n INT");
            StreamInput other = stream.input("n INT");
            other.frame();
            stream.start(() -> read.frame().writeStream().format("noop").start());

            assertThatThrownBy(() -> other.send(row(1)))
                    .hasMessageStartingWith("The streaming query did not read the batch");
            assertThatThrownBy(stream::restart)
                    .hasMessageStartingWith("The streaming query started from scratch at its restart");
        }
    }
}
