package com.example;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.domain.OrderLines.status;
import static org.junit.Assert.assertThrows;

import dev.rowsmith.domain.OrderLines;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.Test;

public class OwnSessionTest {
    @Test
    public void seedsAndAsserts() throws IOException {
        try (SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate()) {
            Dataset<Row> lines = OrderLines.rows(spark, status("SHIPPED"), status("CANCELLED"));
            assertThatFrame(lines.filter("status = 'SHIPPED'")).hasCount(1);
            assertThrows(AssertionError.class, () -> assertThatFrame(lines).hasCount(1));

            // snippet: generator-use
            Dataset<Row> payments = Payments.rows(Payments.amount("9.99").paidOn("2024-03-01"), Payments.id(7));
            // end snippet
            assertThatFrame(payments.filter("amount = 9.99 OR id = 7")).hasCount(2);
        }
    }

    @Test
    public void hasNoJupiter() {
        assertThrows(ClassNotFoundException.class, () -> Class.forName("org.junit.jupiter.api.Test"));
    }
}
