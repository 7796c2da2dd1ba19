package com.example;

import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import dev.rowsmith.junit.TestTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The run's schema is in the Iceberg catalog {@code lake}. */
@SparkTest
class IcebergTest {
    @TempDir
    static Path folder;

    private static Path registered;

    @AfterAll
    static void theUsersFileIsStillThere() {
        assertThat(registered).exists();
    }

    @RepeatedTest(2)
    void findsNoViewOrNestedSchemaOfAnEarlierTest(SparkSession spark, TestTables tables) {
        assertThat(spark.sql("SHOW SCHEMAS IN lake").count()).isEqualTo(1);
        spark.sql("CREATE VIEW v AS SELECT 1 id");
        spark.sql("CREATE SCHEMA " + tables.schema() + ".nested");
        spark.sql("CREATE TABLE " + tables.schema() + ".nested.t (id INT)");
    }

    @Test
    void registersTheUsersFiles(SparkSession spark, TestTables tables) throws IOException {
        Path data = folder.resolve("data");
        spark.range(1, 3, 1, 1).write().parquet(data.toString());
        try (var files = Files.list(data)) {
            registered = files.filter(file -> file.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
        }
        spark.sql("CREATE TABLE t (id BIGINT) LOCATION '" + folder + "'");
        spark.sql("CALL lake.system.add_files('" + tables.schema() + ".t', '`parquet`.`" + data + "`')");

        assertThat(spark.table("t").count()).isEqualTo(2);
    }

    @Test
    void aSeededTableKeepsNotNull(SparkSession spark, TestTables tables) {
        tables.seed("t", Frames.of("id INT NOT NULL, code VARCHAR(2)", row(1, "ab")));

        assertThatException()
                .isThrownBy(() -> spark.sql("INSERT INTO t VALUES (NULL, 'a')"))
                .withMessageContaining("NULL");
    }
}
