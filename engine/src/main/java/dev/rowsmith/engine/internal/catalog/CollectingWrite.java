package dev.rowsmith.engine.internal.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** Brings the rows of a write to the driver, within {@code spark.driver.maxResultSize}, and hands them on there. */
record CollectingWrite(StructType schema, Consumer<List<Row>> onCommit) implements Write, BatchWrite {
    @Override
    public BatchWrite toBatch() {
        return this;
    }

    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
        StructType rowType = schema;
        return (partition, task) ->
                new Writer(CatalystTypeConverters.createToScalaConverter(rowType), new ArrayList<>());
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {
        onCommit.accept(Arrays.stream(messages)
                .flatMap(message -> ((Collected) message).rows.stream())
                .toList());
    }

    @Override
    public void abort(WriterCommitMessage[] messages) {
        // Nothing was written.
    }

    private record Collected(List<Row> rows) implements WriterCommitMessage {}

    private record Writer(Function1<Object, Object> toRow, List<Row> rows) implements DataWriter<InternalRow> {
        @Override
        public void write(InternalRow row) {
            rows.add((Row) toRow.apply(row.copy()));
        }

        @Override
        public WriterCommitMessage commit() {
            return new Collected(rows);
        }

        @Override
        public void abort() {
            rows.clear();
        }

        @Override
        public void close() {
            // It holds no resource.
        }
    }
}
