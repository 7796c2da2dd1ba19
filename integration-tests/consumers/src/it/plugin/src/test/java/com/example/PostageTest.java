package com.example;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;

import dev.rowsmith.factory.Fixture;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import java.io.IOException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

@SparkTest
class PostageTest {
    @Test
    void addsUp(SparkSession spark) throws IOException {
        assertThatFrame(Postage.total(spark, Frames.read("kilos INT", Fixture.resource("parcels.csv"))))
                .containsExactly(row(10));
    }
}
