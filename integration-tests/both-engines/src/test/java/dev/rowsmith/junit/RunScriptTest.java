package dev.rowsmith.junit;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.factory.Frames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SparkTest
class RunScriptTest {
    // snippet: run-script
    @Test
    void loadsOneDay(SparkSession spark, TestTables tables) {
        tables.seed("orders", Frames.of("day DATE", row("2024-03-01"), row("2024-03-02")));

        tables.run("""
                CREATE TABLE ${layer}_daily (day DATE, orders BIGINT);
                -- One day; a parameter is a value, never SQL.
                INSERT INTO ${layer}_daily SELECT day, count(*) FROM orders WHERE day = :day GROUP BY day;
                """, Map.of("layer", "gold", "day", LocalDate.of(2024, 3, 2)));

        assertThatFrame(spark.table("gold_daily")).containsExactly(row("2024-03-02", 1));
    }
    // end snippet

    @Test
    void runsBlocksAndReturnsTheLastRows(SparkSession spark, TestTables tables) {
        spark.conf().set("step", "10");

        assertThatFrame(tables.run("""
                        CREATE TABLE t (n INT);
                        BEGIN
                          DECLARE i INT DEFAULT 0;
                          WHILE i < 2 DO SET i = i + 1; INSERT INTO t VALUES (i * ${step}); END WHILE;
                        END;
                        SHOW TABLES;
                        SELECT 1 AS a, 2 AS a, make_interval(1);
                        SELECT sum(n), :text AS text FROM t""", Map.of("text", "it's; --"))).containsExactly(row(30, "it's; --"));
    }

    @Test
    void aRowErrorFailsItsStatementAndStopsTheScript(SparkSession spark, TestTables tables, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("daily.sql"),
                "SELECT 1;\n\n-- Check.\nSELECT 1 / id\nFROM range(2);\nCREATE TABLE late (id INT);");

        assertThatIllegalStateException()
                .isThrownBy(() -> tables.run(file))
                .withMessageStartingWith(file + ", line 4, statement 2 failed: ")
                .withMessageContaining("DIVIDE_BY_ZERO")
                .withMessageEndingWith("\n\nSELECT 1 / id\nFROM range(2)");
        assertThatIllegalStateException()
                .isThrownBy(() -> tables.run("BEGIN SELECT 1 / id FROM range(2); SELECT 1; END"))
                .withMessageContaining("DIVIDE_BY_ZERO");
        assertThat(spark.catalog().tableExists("late")).isFalse();
    }

    @Test
    void nothingRunsUnlessAllValuesFit(SparkSession spark, TestTables tables) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tables.run("CREATE TABLE early (id INT); SELECT '${day}'"))
                .withMessageContaining("the variable ${day} has no value");

        assertThat(spark.catalog().tableExists("early")).isFalse();
    }

    @Test
    void namesAFileThatIsMissing(TestTables tables) {
        assertThatThrownBy(() -> tables.run(Path.of("nope.sql")))
                .hasMessageStartingWith(
                        "Cannot read the script " + Path.of("nope.sql").toAbsolutePath());
    }
}
