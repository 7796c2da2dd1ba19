package dev.rowsmith.assertions.internal.spark;

import org.apache.spark.sql.Dataset;

/**
 * Marks a read whose order of rows no check looks at. The engine knows where each step of a query was built, and may
 * answer one whose last step was built in this class in a quicker way, with its rows in another order.
 */
final class AnyOrder {
    private AnyOrder() {}

    static Dataset<?> limit(Dataset<?> frame, int rows) {
        return frame.limit(rows);
    }
}
