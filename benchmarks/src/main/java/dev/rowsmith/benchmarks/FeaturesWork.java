package dev.rowsmith.benchmarks;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.assertions.streaming.StreamInput;
import dev.rowsmith.assertions.streaming.TestStream;
import dev.rowsmith.engine.SparkRun;
import dev.rowsmith.engine.TestBody;
import dev.rowsmith.factory.Factory;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.RowSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.OutputMode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whole tests that each lean on one feature, at a usual size and at ten times that. A test's time includes its session,
 * its clean-up and any rerun.
 */
class FeaturesWork {
    private static final SparkRun RUN = SparkRun.start();
    private static final Factory READINGS =
            Factory.of("meter BIGINT NOT NULL, site STRING, kwh DECIMAL(9,3), taken TIMESTAMP, flags ARRAY<STRING>");

    @AfterAll
    static void close() {
        RUN.close();
    }

    @Test
    void rows(@TempDir Path folder) {
        grow(
                "typed rows from a factory",
                100,
                "rows",
                rows -> test -> assertThatFrame(
                                Factory.of(Encoders.tuple(Encoders.LONG(), Encoders.STRING(), Encoders.INSTANT()))
                                        .rows(RowSpec.defaults().times(rows)))
                        .hasCount(rows));
        grow(
                "Frames.freeze",
                100,
                "rows",
                rows -> test -> assertThatFrame(Frames.freeze(readings(rows).filter("meter IS NOT NULL")))
                        .hasCount(rows));
        grow(
                "a check of one's own",
                100,
                "rows",
                rows -> test -> assertThatFrame(readings(rows))
                        .passes(frame -> frame.requireAll(col("meter").isNotNull(), "a reading has a meter")));
        grow("a fixture from Spark's gzipped JSON", 100, "rows", rows -> {
            Path output = folder.resolve("json-" + rows);
            RUN.test(
                    "writes",
                    test -> readings(rows).write().option("compression", "gzip").json(output.toString()));
            return test -> assertThatFrame(Frames.read(READINGS, output)).hasCount(rows);
        });
    }

    @Test
    void tables() {
        grow("a table under its production name", 100, "rows", rows -> test -> {
            test.tables().seed("prod.grid.readings", readings(rows));
            assertThatFrame(test.spark().table("prod.grid.readings")).hasCount(rows);
        });
        grow(
                "seeded tables",
                2,
                "tables",
                tables -> test -> IntStream.range(0, tables)
                        .forEach(table -> test.tables().seed("prod.grid.readings_" + table, readings(3))));
        grow("a SQL script", 10, "statements", statements -> {
            String script = repeat(statements, step -> "CREATE TEMP VIEW step" + step + " AS SELECT ${n} AS n;\n");
            return test -> assertThatFrame(test.tables().run(script + "TABLE step0", Map.of("n", 1)))
                    .hasCount(1);
        });
        grow("one CTE of a chain", 4, "CTEs", steps -> {
            String query = "WITH step0 AS (TABLE grid.readings)"
                    + repeat(
                            steps,
                            step -> ", step" + (step + 1) + " AS (SELECT * FROM step" + step + " WHERE meter <> -"
                                    + step + "99)")
                    + " SELECT count(*) FROM step" + steps;
            return test -> assertThatFrame(test.views()
                            .query(query)
                            .withTable("grid.readings", readings(3))
                            .cte("step" + steps))
                    .hasCount(3);
        });
    }

    @Test
    void standIns() {
        grow("TestFiles, read as one folder", 10, "files", files -> test -> {
            IntStream.range(0, files)
                    .forEach(file -> test.files().seedText("gs://meters/day=" + file + "/log.json", "{\"meter\":1}"));
            assertThatFrame(test.spark().read().schema("meter INT").json("gs://meters/"))
                    .hasCount(files);
        });
        grow("TestClock, with a query after each move", 3, "moves", moves -> test -> {
            for (int move = 0; move < moves; move++) {
                test.clock().advance(Duration.ofHours(1));
                assertThatFrame(test.spark().sql("SELECT now()"))
                        .containsExactly(row(test.clock().instant()));
            }
        });
        grow("TestStream, with state", 2, "batches", batches -> test -> {
            try (TestStream stream = TestStream.of(test.spark())) {
                StreamInput meters = stream.input("meter INT");
                stream.start(meters.frame().dropDuplicates(), OutputMode.Append());
                IntStream.range(0, batches).forEach(batch -> meters.send(row(batch), row(0)));
                assertThatFrame(stream.output()).hasCount(batches);
            }
        });
    }

    @Test
    void reruns() {
        grow(
                "a test that the cluster guard runs again",
                100,
                "rows",
                rows -> test ->
                        assertThatFrame(readings(rows).dropDuplicates("meter")).hasUniqueKey("meter"));
        grow("the same with many such operators", 2, "operators", operators -> test -> {
            Dataset<Row> few = readings(3);
            assertThatFrame(IntStream.range(0, operators)
                            .mapToObj(part -> few.withColumn("part", lit(part)).dropDuplicates("part"))
                            .reduce(Dataset::union)
                            .orElseThrow())
                    .hasCount(operators);
        });
    }

    private static void grow(String work, int size, String unit, IntFunction<TestBody> prepare) {
        Race.grow(work, size, unit, amount -> {
            TestBody body = prepare.apply(amount);
            return () -> RUN.test(work, body);
        });
    }

    private static Dataset<Row> readings(int rows) {
        return READINGS.rows(RowSpec.defaults().times(rows));
    }

    private static String repeat(int times, IntFunction<String> text) {
        return IntStream.range(0, times).mapToObj(text).collect(Collectors.joining());
    }
}
