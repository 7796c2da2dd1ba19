package dev.rowsmith.assertions;

import org.apache.spark.sql.Dataset;

/** The two places where rows can be compared. No verdict may depend on which. */
enum Where {
    CLIENT,
    SPARK;

    FrameAssert assertThatFrame(Dataset<?> frame) {
        FrameAssert assertion = FrameAssertions.assertThatFrame(frame);
        return this == SPARK ? assertion.comparingInSpark() : assertion;
    }
}
