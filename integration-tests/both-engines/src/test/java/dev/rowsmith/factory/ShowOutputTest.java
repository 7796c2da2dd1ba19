package dev.rowsmith.factory;

import static dev.rowsmith.factory.Frames.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowsmith.junit.SparkTest;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import scala.Console;

/** Reads what the engines really print. */
@SparkTest
class ShowOutputTest {
    private static final String TYPES = "i BIGINT, d DECIMAL(9,3), f DOUBLE, b BOOLEAN, day DATE, at TIMESTAMP,"
            + " bytes BINARY, gap INTERVAL DAY TO SECOND, a ARRAY<STRING>, m MAP<STRING,INT>,"
            + " s STRUCT<x: INT, y: STRING>, v VARIANT";

    @Test
    void readsEveryTypeInEveryLayout(SparkSession spark) {
        spark.conf().set("spark.sql.session.timeZone", "UTC");
        Dataset<Row> frame = Frames.of(
                TYPES,
                row(
                        -1,
                        "1.234",
                        1e-9,
                        true,
                        "2024-02-29",
                        "2024-03-01T10:15:30.5Z",
                        "0x0AFF",
                        "PT26H1S",
                        List.of("a", "b c"),
                        Map.of("k", 1),
                        row(1, null),
                        "{\"a\":[1,\"\\n\"]}"),
                row(new Object[12]));

        for (Runnable show :
                List.<Runnable>of(() -> frame.show(false), () -> frame.show(9, 99), () -> frame.show(9, 0, true))) {
            assertThat(Frames.toTable(Frames.parse(TYPES, printed(show)))).isEqualTo(Frames.toTable(frame));
        }
    }

    @Test
    void keepsPipesQuotesWideLettersAndTheBlanksThatShow() {
        Dataset<Row> frame = texts("a|b", "\u540D|\u524D", "\"q\"", "", null, "null", "C:\\Users\\tom", "end ");
        Dataset<Row> indented = texts(" start", "wait...");

        assertThat(Frames.parse(frame.schema(), printed(frame::show)).collectAsList())
                .isEqualTo(frame.collectAsList());
        assertThat(Frames.parse(frame.schema(), printed(() -> indented.show(false)))
                        .collectAsList())
                .isEqualTo(indented.collectAsList());
    }

    @Test
    void refusesOutputThatWasCut() {
        Dataset<Row> frame = texts("a text of more than twenty letters", "b");

        for (Runnable show : List.<Runnable>of(
                frame::show, () -> frame.show(9, 4), () -> frame.show(9, 25, true), () -> frame.show(1, false))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Frames.parse(frame.schema(), printed(show)))
                    .withMessageMatching(".*(looks cut short by show|left rows out).*");
        }
    }

    @Test
    void aFrameWithNoRowsReadsBack() {
        assertThat(Frames.parse("s STRING", printed(texts()::show)).collectAsList())
                .isEmpty();
    }

    private static Dataset<Row> texts(String... texts) {
        return Frames.of("s STRING", Arrays.stream(texts).map(text -> row(text)).toArray(Row[]::new));
    }

    private static String printed(Runnable show) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        return Console.withOut(new PrintStream(out, true, UTF_8), () -> {
            show.run();
            return out.toString(UTF_8);
        });
    }
}
