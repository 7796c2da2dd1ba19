package dev.rowsmith.assertions.internal.spark;

import dev.rowsmith.assertions.internal.rule.Alignment;
import dev.rowsmith.assertions.internal.text.Words;
import org.apache.spark.sql.types.StructType;

/**
 * How much of a frame may come to the client.
 *
 * @param bytes of strings, binaries and nested values
 * @param probe whether to try reading the whole frame before turning to Spark
 */
public record ClientLimits(int rows, long bytes, boolean probe) {
    public static final ClientLimits DEFAULT = new ClientLimits(20_000, 32L << 20, true);

    /** The row limit holds for up to this many columns, and shrinks in proportion for more. */
    private static final int FULL_WIDTH = 50;

    public ClientLimits {
        if (rows < 1 || rows > 100_000_000 || bytes < 1) {
            throw new IllegalArgumentException("The client limit must be 1 to 100,000,000 rows and at least 1 byte");
        }
    }

    public int rows(StructType schema) {
        return (int) Math.max(1, (long) rows * FULL_WIDTH / Math.max(FULL_WIDTH, Alignment.leafCount(schema)));
    }

    /** The error for work that cannot be done within these limits. The check has then neither passed nor failed. */
    public IllegalStateException refuse(String what, String advice) {
        return new IllegalStateException(what + ": more than the client may hold (" + Words.count(rows, "row") + ", "
                + Words.count(bytes, "byte") + "). " + advice + ", or raise the limit with withClientLimit.");
    }
}
