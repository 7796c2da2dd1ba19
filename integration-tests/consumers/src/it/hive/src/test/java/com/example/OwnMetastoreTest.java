package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.SparkTest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A metastore that the user configured loses what the tests made, and nothing that another program made. */
@SparkTest(conf = {"spark.sql.catalogImplementation=hive", "javax.jdo.option.ConnectionURL=" + OwnMetastoreTest.URL})
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OwnMetastoreTest {
    static final String URL = "jdbc:derby:memory:own;create=true";

    @Test
    @Order(1)
    void anotherProgramAddsASchemaMeanwhile(SparkSession spark) throws SQLException {
        spark.sql("CREATE SCHEMA ours");
        try (Connection metastore = DriverManager.getConnection(URL);
                Statement statement = metastore.createStatement()) {
            statement.executeUpdate("DELETE FROM DBS WHERE NAME = 'theirs'");
            statement.executeUpdate(
                    "INSERT INTO DBS (DB_ID, NAME, DB_LOCATION_URI) VALUES (999, 'theirs', 'file:/none')");
        }
        spark.sql("CREATE SCHEMA IF NOT EXISTS theirs");
    }

    @Test
    @Order(2)
    void onlyTheTestsSchemaIsGone(SparkSession spark) {
        assertThat(spark.sql("SHOW SCHEMAS").collectAsList())
                .extracting(row -> row.getString(0))
                .containsExactly("default", "theirs");
    }
}
