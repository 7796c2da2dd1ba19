package dev.rowsmith.assertions.streaming;

import dev.rowsmith.values.RowType;
import dev.rowsmith.values.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;

/** A query that writes to Spark's memory sink, which lives in the session and so needs nothing on a server. */
final class RunningQuery {
    private final SparkSession spark;
    private final StreamingQuery query;
    private final RowType rowType;
    private final boolean complete;
    private final Supplier<Duration> timeout;
    private final List<Row> emitted = new ArrayList<>();
    private int batches;

    private RunningQuery(Dataset<?> result, StreamingQuery query, OutputMode mode, Supplier<Duration> timeout) {
        this.spark = result.sparkSession();
        this.query = query;
        this.rowType = RowType.of(spark.table(query.name()).schema());
        this.complete = mode.equals(OutputMode.Complete());
        this.timeout = timeout;
    }

    static RunningQuery start(Dataset<?> result, String name, OutputMode mode, Supplier<Duration> timeout) {
        try {
            StreamingQuery query = result.writeStream()
                    .format("memory")
                    .queryName(name)
                    .outputMode(mode)
                    .start();
            return new RunningQuery(result, query, mode, timeout);
        } catch (TimeoutException e) {
            throw new IllegalStateException("The streaming query did not start", e);
        }
    }

    Dataset<Row> outputOf(Runnable feeding) {
        batches++;
        feeding.run();
        awaitIdle();
        if (complete) {
            emitted.clear();
        }
        // The sink is a list on the driver that only grows, so the rows past those already seen are the new ones.
        List<Row> fresh = Rows.collect(spark.table(query.name()).offset(emitted.size()), rowType);
        emitted.addAll(fresh);
        return Rows.toFrame(spark, rowType, fresh);
    }

    Dataset<Row> output() {
        return Rows.toFrame(spark, rowType, List.copyOf(emitted));
    }

    /** Spark's own wait has no limit, so it runs on a thread that stopping the query releases. */
    void awaitIdle() {
        FutureTask<Boolean> idle = new FutureTask<>(query::processAllAvailable, true);
        Thread waiter = new Thread(idle, "rowsmith-stream");
        waiter.setDaemon(true);
        waiter.start();
        String when = batches == 0 ? "at its start" : "on batch " + batches;
        try {
            idle.get(timeout.get().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new AssertionError("The streaming query failed " + when + ": " + cause.getMessage(), cause);
        } catch (TimeoutException e) {
            throw new AssertionError(
                    "The streaming query did not come to rest " + when + " within "
                            + timeout.get().toMillis()
                            + " ms. One with processing-time timeouts or a source of its own never does."
                            + " For a slow one, call withTimeout(...).",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for the streaming query", e);
        }
    }

    void stop() throws TimeoutException {
        query.stop();
    }

    void dropOutput() {
        spark.catalog().dropTempView(query.name());
    }
}
