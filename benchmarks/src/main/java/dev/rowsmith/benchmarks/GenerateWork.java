package dev.rowsmith.benchmarks;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.xxhash64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.factory.Factory;
import dev.rowsmith.factory.Values;
import dev.rowsmith.junit.SparkTest;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.datafaker.Faker;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

/** 20 million rows of ten mixed columns, three from Datafaker, all computed. */
@SparkTest
class GenerateWork {
    private static final long ROWS = 20_000_000;

    /** The side that calls Datafaker on the driver makes only this many rows, and its time is scaled up. */
    private static final int DRIVER_ROWS = 500_000;

    private static final int POOL = 1_000;
    private static final String DDL =
            "id BIGINT, first STRING, last STRING, city STRING, status STRING, quantity INT, price DECIMAL(9,2), ratio DOUBLE, day DATE, flag BOOLEAN";
    private static final List<Function<Faker, String>> FAKED = List.of(
            faker -> faker.name().firstName(),
            faker -> faker.name().lastName(),
            faker -> faker.address().city());
    private static final String[] STATUSES = {"OPEN", "SHIPPED", "CANCELLED"};

    @Test
    void generate(SparkSession spark) {
        Factory factory = Factory.of(DDL)
                .withKey("id")
                .withDefault("first", Values.faker(FAKED.get(0), POOL))
                .withDefault("last", Values.faker(FAKED.get(1), POOL))
                .withDefault("city", Values.faker(FAKED.get(2), POOL))
                .withDefault("status", Values.oneOf((Object[]) STATUSES))
                .withDefault("quantity", Values.between(1, 100))
                .withDefault("price", Values.between("0.00", "999.99"))
                .withDefault("ratio", Values.between(0.0, 1.0))
                .withDefault("day", Values.between("2020-01-01", "2023-12-31"))
                .withDefault("flag", Values.oneOf(true, false));
        Faker faker = new Faker(Locale.US, new Random(1));
        List<String[]> pools = FAKED.stream()
                .map(value ->
                        Stream.generate(() -> value.apply(faker)).limit(POOL).toArray(String[]::new))
                .toList();

        new Race("generate 20 million rows", () -> compute(factory.generate(ROWS), ROWS))
                .against("hand-written expressions", () -> compute(byHand(spark, pools), ROWS))
                .against(
                        "Datafaker and createDataFrame, scaled from 500,000",
                        () -> compute(onDriver(spark, faker), DRIVER_ROWS),
                        (double) ROWS / DRIVER_ROWS)
                .run(1, 1);
    }

    /** Every value feeds a hash, so that Spark can skip none. */
    private static void compute(Dataset<Row> frame, long rows) {
        Row totals = frame.selectExpr("count(1)", "bit_xor(xxhash64(*))").first();
        assertThat(totals.getLong(0)).isEqualTo(rows);
    }

    private static Dataset<Row> byHand(SparkSession spark, List<String[]> pools) {
        BiFunction<Integer, Long, Column> below =
                (salt, bound) -> functions.pmod(xxhash64(col("id"), lit(salt)), lit(bound));
        BiFunction<Integer, String[], Column> pick = (salt, pool) ->
                functions.get(lit(pool), below.apply(salt, (long) pool.length).cast("int"));
        return spark.range(ROWS)
                .select(
                        col("id"),
                        pick.apply(1, pools.get(0)),
                        pick.apply(2, pools.get(1)),
                        pick.apply(3, pools.get(2)),
                        pick.apply(4, STATUSES),
                        below.apply(5, 100L).plus(1).cast("int"),
                        below.apply(6, 100_000L)
                                .cast("int")
                                .multiply(new BigDecimal("0.01"))
                                .cast("decimal(9,2)"),
                        below.apply(7, 1L << 53).divide((double) (1L << 53)),
                        functions.date_from_unix_date(
                                below.apply(8, 1_461L).plus(18_262).cast("int")),
                        below.apply(9, 2L).equalTo(0))
                .toDF(StructType.fromDDL(DDL).fieldNames());
    }

    private static Dataset<Row> onDriver(SparkSession spark, Faker faker) {
        Random random = new Random(1);
        List<Row> rows = LongStream.range(0, DRIVER_ROWS)
                .mapToObj(id -> RowFactory.create(
                        id,
                        FAKED.get(0).apply(faker),
                        FAKED.get(1).apply(faker),
                        FAKED.get(2).apply(faker),
                        STATUSES[random.nextInt(STATUSES.length)],
                        1 + random.nextInt(100),
                        BigDecimal.valueOf(random.nextInt(100_000), 2),
                        random.nextDouble(),
                        java.sql.Date.valueOf(LocalDate.of(2020, 1, 1).plusDays(random.nextInt(1_461))),
                        random.nextBoolean()))
                .toList();
        return spark.createDataFrame(rows, StructType.fromDDL(DDL));
    }
}
