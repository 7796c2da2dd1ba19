package dev.rowsmith.examples;

import static org.apache.spark.sql.functions.col;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The shipped lines of ten units or more, with their price in euros. A line whose currency has no rate has no price. */
public final class BulkLines {
    private BulkLines() {}

    /** Returns {@code quantity} and {@code price_eur}. {@code rates} has one row for each currency. */
    public static Dataset<Row> of(Dataset<Row> lines, Dataset<Row> rates) {
        // snippet: mutants-code
        return lines.filter(col("status").equalTo("SHIPPED"))
                .filter(col("quantity").geq(10))
                .join(rates, "currency", "left")
                .select(col("quantity"), col("unit_price").multiply(col("rate")).as("price_eur"));
        // end snippet
    }
}
