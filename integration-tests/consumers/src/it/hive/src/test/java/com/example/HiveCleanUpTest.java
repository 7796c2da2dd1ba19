package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.SparkTest;
import dev.rowsmith.junit.TestTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No setting asks for Hive: its jars are enough. Each test would fail on Connect if Classic had left anything. */
@SparkTest
class HiveCleanUpTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeTheUsersFile() throws IOException {
        Files.writeString(folder.resolve("data.txt"), "precious");
    }

    @AfterAll
    static void theFileIsStillThere() {
        assertThat(folder.resolve("data.txt")).hasContent("precious");
        assertThat(Path.of("metastore_db")).doesNotExist();
        assertThat(Path.of("derby.log")).doesNotExist();
    }

    @Test
    void inTheRunsSchema(SparkSession spark, TestTables tables) {
        pointAt(folder, spark);
    }

    @Test
    void inDefault(SparkSession spark) {
        pointAt(folder, spark);
        spark.sql("CREATE SCHEMA mine LOCATION '" + folder.toUri() + "'");
        spark.sql("CREATE TABLE mine.saved STORED AS TEXTFILE AS SELECT 1 id");
    }

    static void pointAt(Path folder, SparkSession spark) {
        String location = " LOCATION '" + folder.toUri() + "'";
        spark.sql("CREATE TABLE lines (line STRING) PARTITIONED BY (day STRING) STORED AS TEXTFILE");
        spark.sql("ALTER TABLE lines ADD PARTITION (day = 'a/b+c\\'d')" + location);
        spark.sql("CREATE TABLE p (id INT, Day INT) USING parquet PARTITIONED BY (Day)");
        spark.sql("INSERT INTO p VALUES (1, NULL)");
        spark.sql("ALTER TABLE p ADD PARTITION (Day = 1)" + location);
        spark.sql("CREATE TABLE moved USING parquet AS SELECT 1 id");
        spark.sql("ALTER TABLE moved SET" + location);
        spark.sql("CREATE VIEW v AS SELECT line FROM lines");
        spark.sql("CREATE FUNCTION one() RETURNS INT RETURN 1");

        assertThat(spark.table("v").head().getString(0)).isEqualTo("precious");
    }
}
