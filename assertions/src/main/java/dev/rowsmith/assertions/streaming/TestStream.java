package dev.rowsmith.assertions.streaming;

import static java.util.Objects.requireNonNull;

import dev.rowsmith.values.RowType;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A streaming query under test, with its inputs. Closing stops the query and drops what was made for it.
 *
 * <pre>{@code
 * try (TestStream stream = TestStream.of(spark)) {
 *   StreamInput words = stream.input("word STRING");
 *   stream.start(words.frame().groupBy("word").count(), OutputMode.Update());
 *
 *   assertThatFrame(words.feed(row("a"), row("a"))).containsExactly(row("a", 2));
 *   assertThatFrame(words.feed(row("b"))).containsExactly(row("b", 1));
 * }
 * }</pre>
 */
public final class TestStream implements AutoCloseable {
    private final SparkSession spark;
    private final Deque<AutoCloseable> owned = new ArrayDeque<>();
    private Duration timeout = Duration.ofMinutes(1);
    private @Nullable RunningQuery query;
    private boolean closed;

    private TestStream(SparkSession spark) {
        this.spark = spark;
    }

    /** A stream in the given session, with no inputs yet. */
    public static TestStream of(SparkSession spark) {
        return new TestStream(requireNonNull(spark, "spark is null"));
    }

    /** Sets how long one batch may take before the test fails. The default is one minute. */
    public TestStream withTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("The timeout must be positive, but is " + timeout);
        }
        this.timeout = timeout;
        return this;
    }

    /** Adds an input with columns given as DDL, such as {@code "id INT, at TIMESTAMP"}. */
    public StreamInput input(String columns) {
        return input(RowType.ofDdl(columns));
    }

    /** Adds an input with the given columns. A join of streams takes one for each side. */
    public StreamInput input(StructType schema) {
        return input(RowType.of(schema));
    }

    private StreamInput input(RowType rowType) {
        requireOpen();
        InputTable table = new InputTable(spark, newName(), rowType);
        owned.push(table::drop);
        return new StreamInput(table, this::running);
    }

    /** Starts the query, which is built from the inputs' {@link StreamInput#frame() frames}. */
    public void start(Dataset<?> result, OutputMode mode) {
        requireOpen();
        if (query != null) {
            throw new IllegalStateException("This TestStream has started its query. Open another for a second one.");
        }
        if (!result.isStreaming()) {
            throw new IllegalArgumentException("The frame is not streaming. Build it from stream.input(...).frame().");
        }
        query = RunningQuery.start(result, newName(), mode, () -> timeout);
        owned.push(query::dropOutput);
        owned.push(query::stop);
        query.awaitIdle();
    }

    /** Every row emitted so far; in complete mode, the current result. The frame does not change afterwards. */
    public Dataset<Row> output() {
        return running().output();
    }

    /** Stops the query and drops the inputs, going on after a failure. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        AutoCloseable next = owned.poll();
        if (next != null) {
            try (TestStream rest = this) {
                next.close();
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IllegalStateException("Could not clean up after the streaming query", e);
            }
        }
    }

    private RunningQuery running() {
        requireOpen();
        if (query == null) {
            throw new IllegalStateException("No query is running. Call stream.start(result, mode) first.");
        }
        return query;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("This TestStream is closed.");
        }
    }

    private static String newName() {
        return "rowsmith_stream_" + UUID.randomUUID().toString().replace("-", "");
    }
}
