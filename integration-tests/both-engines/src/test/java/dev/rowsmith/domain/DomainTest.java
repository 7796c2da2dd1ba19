package dev.rowsmith.domain;

import static dev.rowsmith.domain.OrderLines.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.SparkTest;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

@SparkTest
class DomainTest {
    @Test
    void eachArgumentIsOneRow() {
        Dataset<Row> lines = OrderLines.rows(
                status("SHIPPED"),
                status("CANCELLED").quantity(3).unitPrice("9.99").times(2));

        assertThat(lines.schema()).isEqualTo(OrderLines.SCHEMA);
        assertThat(lines.selectExpr("concat_ws(' ', order_id, line_number, status)")
                        .collectAsList())
                .extracting(row -> row.getString(0))
                .containsExactly("1 1 SHIPPED", "1 2 CANCELLED", "1 3 CANCELLED");
        assertThat(lines.filter("quantity = 3 AND unit_price = 9.99").count()).isEqualTo(2);
    }

    @Test
    void noSpecIsOneRowAndEmptyIsNone(SparkSession spark) {
        assertThat(Factories.orderLineRows().count()).isEqualTo(1);
        assertThat(Factories.fxRates(spark).schema()).isEqualTo(Factories.FX_RATE_SCHEMA);
        assertThat(OrderLines.empty().count()).isZero();
        assertThat(OrderLines.empty(spark).schema()).isEqualTo(Factories.ORDER_LINE_SCHEMA);
    }

    @Test
    void defaultsJoinToEachOther() {
        Dataset<Row> joined = OrderLines.rows(OrderLines.defaults().times(3))
                .join(Orders.rows(), new String[] {"order_id", "currency", "order_date"})
                .join(
                        FxRates.rows().withColumnRenamed("rate_date", "order_date"),
                        new String[] {"currency", "order_date"})
                .join(Products.rows(), "product_id")
                .join(Customers.rows(), "customer_id");

        assertThat(joined.collectAsList()).hasSize(3);
    }
}
