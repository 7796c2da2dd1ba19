package dev.rowsmith.benchmarks;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.domain.OrderLines.status;

import dev.rowsmith.domain.OrderLines;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Comparisons of frames that fit on the client. The peer runs on Spark's own plans, and again on Rowsmith's profile.
 */
@SparkTest
class SmallWork {
    private static final int ROWS = 10_000;
    private static final StructType SCHEMA =
            StructType.fromDDL("id BIGINT, name STRING, ratio DOUBLE, price DECIMAL(12,2), flag BOOLEAN");

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.001})
    void compare(double tolerance, SparkSession spark) {
        // Each query has a constant of its own, as in a real suite, so that none finds its generated code cached.
        AtomicLong queries = new AtomicLong();
        Function<SparkSession, Dataset<Row>> actual = session -> session.range(ROWS)
                .selectExpr(
                        "greatest(id, -" + queries.incrementAndGet() + ") AS id",
                        "concat('name ', id % 997) AS name",
                        "id / 8D AS ratio",
                        "cast(id * 0.07 AS DECIMAL(12,2)) AS price",
                        "id % 3 = 0 AS flag");
        List<Row> rows = LongStream.range(0, ROWS)
                .mapToObj(id -> RowFactory.create(
                        id, "name " + id % 997, id / 8.0 + tolerance / 2, BigDecimal.valueOf(7 * id, 2), id % 3 == 0))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(rows, new Random(1));
        Consumer<List<Row>> rowsmith = expected -> assertThatFrame(actual.apply(spark))
                .withTolerance(tolerance)
                .hasSameRowsAs(Frames.of(SCHEMA, expected.toArray(Row[]::new)));
        BiConsumer<SparkSession, List<Row>> peer = (session, expected) -> {
            if (tolerance == 0) Peer.small(actual.apply(session), session.createDataFrame(expected, SCHEMA));
            else Peer.small(actual.apply(session), session.createDataFrame(expected, SCHEMA), tolerance);
        };
        // The peer's README advises one shuffle partition. Any codegen setting turns the profile off, even a default.
        SparkSession stock = spark.newSession();
        stock.conf().set("spark.sql.shuffle.partitions", 1);
        stock.conf().set("spark.sql.codegen.wholeStage", true);

        List<Row> wrong = new ArrayList<>(rows);
        wrong.set(
                0,
                RowFactory.create(
                        rows.get(0).get(0),
                        "wrong",
                        rows.get(0).get(2),
                        rows.get(0).get(3),
                        rows.get(0).get(4)));
        Race.rejecting("wrong", () -> rowsmith.accept(wrong)).run();
        Race.rejecting("wrong", () -> peer.accept(stock, wrong)).run();

        new Race("10,000 rows" + (tolerance == 0 ? "" : ", with a tolerance"), () -> rowsmith.accept(rows))
                .against("spark-fast-tests", () -> peer.accept(stock, rows))
                .against("spark-fast-tests on Rowsmith's profile", () -> peer.accept(spark, rows))
                .against("Spark's floor: build both frames, collect one", () -> {
                    spark.createDataFrame(rows, SCHEMA);
                    actual.apply(spark).collectAsList();
                })
                .run(15, 5);
    }

    @Test
    void threeRows(SparkSession spark) {
        Supplier<Dataset<Row>> made =
                () -> OrderLines.rows(status("SHIPPED"), status("OPEN").quantity(3), status("CANCELLED"));
        List<Row> rows = made.get().collectAsList();

        new Race("3 rows, built", () -> Objects.requireNonNull(made.get()))
                .against("createDataFrame", () -> spark.createDataFrame(rows, OrderLines.SCHEMA))
                .run(3_000, 300);
        new Race("3 rows, built and collected", () -> made.get().collectAsList())
                .against(
                        "createDataFrame",
                        () -> spark.createDataFrame(rows, OrderLines.SCHEMA).collectAsList())
                .run(200, 50);
    }
}
