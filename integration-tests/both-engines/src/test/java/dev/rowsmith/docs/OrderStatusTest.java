package dev.rowsmith.docs;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.apache.spark.sql.functions.desc;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

@Disabled("The README's example of a bug. ReadmeTest runs it and sees it fail.")
// snippet: readme-bug
@SparkTest
class OrderStatusTest {
    @Test
    void keepsTheLatestStatus() {
        Dataset<Row> events = Frames.of("id INT, hour INT, status STRING", row(1, 9, "OPEN"), row(1, 10, "SHIPPED"));

        Dataset<Row> latest = events.orderBy(desc("hour")).dropDuplicates("id");

        assertThatFrame(latest).containsExactly(row(1, 10, "SHIPPED"));
    }
}
// end snippet
