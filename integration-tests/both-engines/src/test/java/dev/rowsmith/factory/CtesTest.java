package dev.rowsmith.factory;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowsmith.junit.SparkTest;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.jdk.javaapi.CollectionConverters;

@SparkTest
class CtesTest {
    // snippet: views-cte-sql
    static final String REPORT = """
            WITH shipped AS (SELECT * FROM silver.sales WHERE status = 'SHIPPED'),
                 totals AS (SELECT shop, sum(amount) AS total FROM shipped GROUP BY shop)
            SELECT shop FROM totals WHERE total >= :least""";
    // end snippet

    @Test
    void checksOneStepOrTheStepsAfterIt(TempViews views) {
        // snippet: views-cte-select
        Dataset<Row> sales = Frames.of(
                "shop STRING, status STRING, amount INT", row("Oslo", "SHIPPED", 5), row("Oslo", "CANCELLED", 7));

        Dataset<Row> totals =
                views.query(REPORT).withTable("silver.sales", sales).cte("totals");

        assertThatFrame(totals).containsExactly(row("Oslo", 5));
        // end snippet

        // snippet: views-cte-replace
        Dataset<Row> given = Frames.of("shop STRING, total BIGINT", row("Oslo", 100), row("Bern", 99));

        Dataset<Row> best = views.query(REPORT)
                .withCte("totals", given)
                .withParameter("least", 100)
                .run();

        assertThatFrame(best).containsExactly(row("Oslo"));
        // end snippet

        assertThatFrame(views.query(REPORT)
                        .withCte("shipped", sales)
                        .withParameter("least", 1)
                        .cte("totals"))
                .containsExactly(row("Oslo", 12));
        assertThatFrame(views.query(REPORT)
                        .withTables(CollectionConverters.asScala(Map.of("silver.sales", sales)))
                        .withParameters(CollectionConverters.asScala(Map.of("least", 5)))
                        .run())
                .containsExactly(row("Oslo"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            B       @ WITH a AS (SELECT * FROM missing), b AS (SELECT t.id FROM s.t) SELECT * FROM a, b                   @ 1
            t       @ WITH t AS (SELECT s.t.id + 1 FROM s.t) INSERT INTO missing SELECT * FROM t                          @ 2
            b       @ WITH a AS (TABLE s.t), b(x) AS (SELECT id + 1 FROM a /* ) */) SELECT * FROM missing                 @ 2
            a       @ WITH a AS (TABLE s.t), b AS (WITH a AS (SELECT id + 1 FROM a) TABLE a) TABLE b                      @ 1
            b.a     @ WITH a AS (TABLE s.t), b AS (WITH a AS (SELECT id + 1 FROM a) TABLE a) TABLE b                      @ 2
            a#2     @ SELECT * FROM (WITH a AS (SELECT 5) TABLE a), (WITH a AS (TABLE s.t) TABLE a)                       @ 1
            b       @ WITH a AS (TABLE s.t), b AS (WITH unread AS (TABLE a) SELECT 3) TABLE b                             @ 3
            `x y`   @ WITH `x y` AS (TABLE s.t) SELECT 7                                                                  @ 1
            """)
    void runsOneCte(String name, String sql, String rows, TempViews views) {
        assertThat(text(views.query(sql)
                        .withTable("s.t", Frames.of("id INT", row(1)))
                        .cte(name)))
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            b    @ WITH a AS (TABLE missing), b AS (TABLE a) SELECT * FROM b                                             @ 1,2
            b    @ WITH a AS (SELECT 9), b AS (SELECT * FROM a, missing) SELECT * FROM a, b                              @ 9,1,2
            b    @ WITH b(y, x) AS (TABLE missing) SELECT * FROM b                                                       @ 2,1
            b    @ WITH b AS (WITH c AS (TABLE missing) TABLE c) SELECT b.x FROM b                                       @ 1
            b.a  @ WITH a AS (SELECT 9), b AS (WITH a AS (TABLE missing) TABLE a) SELECT * FROM a, b                     @ 9,1,2
            a    @ WITH a AS (TABLE missing), b AS (WITH a AS (SELECT 9) TABLE a) SELECT * FROM a, b                     @ 1,2,9
            r    @ WITH RECURSIVE r AS (TABLE missing UNION ALL SELECT * FROM r) TABLE r                                 @ 1,2
            """)
    void aFrameStandsForACte(String name, String sql, String rows, TempViews views) {
        assertThat(text(views.query(sql)
                        .withCte(name, Frames.of("x INT, y INT", row(1, 2)))
                        .run()))
                .isEqualTo(rows);
    }

    @Test
    void runsARecursiveCteFromAReplacedStart(TempViews views) {
        SqlQuery query = views.query("""
                WITH RECURSIVE start AS (TABLE missing),
                  up(n) AS (TABLE start UNION ALL SELECT n + 1 FROM up WHERE n < 3)
                SELECT 0""");

        assertThatFrame(query.withCte("start", Frames.of("n INT", row(2))).cte("up"))
                .containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void refusesANameThatMeansNoCteOrSeveral(TempViews views) {
        Dataset<Row> frame = Frames.of("x INT");

        isRefused(() -> views.query(REPORT).cte("total"), "no CTE total. It has shipped (line 1), totals (line 2).");
        isRefused(() -> views.query("SELECT 1").withCte("a", frame).run(), "no CTE a. It has none.");
        isRefused(
                () -> views.query("SELECT * FROM (WITH a AS (SELECT 1) TABLE a),\n(WITH a AS (SELECT 2) TABLE a)")
                        .cte("a"),
                "a#1 for a (line 1), a#2 for a (line 2)");
        isRefused(() -> views.query(REPORT).withTable("totals", frame).run(), "withCte(name, frame)");
        isRefused(
                () -> views.query("WITH a(y) AS (SELECT 1) TABLE a")
                        .withCte("a", frame)
                        .run(),
                "declares the columns y");
        isRefused(() -> views.query("BEGIN WITH a AS (SELECT 1) TABLE a; END").cte("a"), "script");
        isRefused(
                () -> views.query("WITH RECURSIVE r AS (SELECT 1 UNION ALL (WITH s AS (TABLE r) TABLE s)) TABLE r")
                        .cte("s"),
                "each step");
    }

    @Test
    void refusesAFrameThatWouldPlayNoPart(TempViews views) {
        Dataset<Row> frame = Frames.of("x INT");
        SqlQuery replaced = views.query(REPORT).withCte("totals", frame);

        isRefused(() -> replaced.cte("totals"), "test none of the SQL");
        isRefused(() -> replaced.cte("shipped"), "would have no effect");
        isRefused(() -> replaced.withCte("shipped", frame).run(), "CTE shipped would have no effect");
        isRefused(() -> replaced.withCte("TOTALS", frame).run(), "the same CTE");
        isRefused(() -> replaced.withCte("totals", frame), "given twice");
        isRefused(() -> replaced.withTable("silver.sales", frame).run(), "never reads silver.sales");
    }

    private static void isRefused(ThrowingCallable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
    }

    private static String text(Dataset<Row> frame) {
        return frame.collectAsList().stream().map(row -> row.mkString(",")).collect(joining(";"));
    }
}
