package dev.rowsmith.assertions.streaming;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One source of a {@link TestStream}. */
public final class StreamInput {
    private final TestStream stream;
    private final InputTable table;
    private volatile boolean read;

    /** {@code readByName} says that the query may read the table without asking for {@link #frame()}. */
    StreamInput(TestStream stream, InputTable table, boolean readByName) {
        this.stream = stream;
        this.table = table;
        read = readByName;
    }

    /** The streaming frame to give to the code under test. */
    public Dataset<Row> frame() {
        read = true;
        return table.read();
    }

    /**
     * As {@link #send(Dataset)}, for a query started from a frame and an output mode.
     *
     * @return the rows that the query emitted for the batch; in complete mode, the whole result
     */
    public Dataset<Row> feed(Dataset<?> batch) {
        MemoryOutput output = stream.memoryOutput();
        write(batch);
        return output.takeNew();
    }

    /** As {@link #feed(Dataset)}, with every value spelled out by {@code row(...)}. */
    public Dataset<Row> feed(Row... rows) {
        return feed(frameOf(rows));
    }

    /**
     * Adds the frame as one micro-batch and waits until the query has nothing left to do, so the sink also has the
     * windows that the batch closes.
     *
     * @throws AssertionError if the query fails, does not come to rest or does not read the batch
     */
    public void send(Dataset<?> batch) {
        write(batch);
        stream.catchUpWithOutput();
    }

    /** As {@link #send(Dataset)}, with every value spelled out by {@code row(...)}. */
    public void send(Row... rows) {
        send(frameOf(rows));
    }

    private void write(Dataset<?> batch) {
        Queries queries = stream.queries();
        if (!read) {
            throw new IllegalStateException("The query does not read this input: its frame() was never asked for.");
        }
        if (batch.isStreaming()) {
            throw new IllegalArgumentException("A batch must be an ordinary frame, but this one is streaming.");
        }
        String expected = table.rowType().frameSchema().catalogString();
        String actual = batch.schema().catalogString();
        if (!actual.equals(expected)) {
            throw new IllegalArgumentException(
                    "The batch has other columns than its input.\ninput: " + expected + "\nbatch: " + actual);
        }
        if (!queries.send(() -> table.append(batch)) && !batch.isEmpty()) {
            throw new AssertionError(
                    "The streaming query did not read the batch: this input is not among its sources.");
        }
    }

    private Dataset<Row> frameOf(Row[] rows) {
        List<Row> checked = new ArrayList<>();
        for (Row row : rows) {
            checked.add(table.rowType().acceptRow(row, "row " + (checked.size() + 1)));
        }
        return table.frameOf(checked);
    }
}
