package dev.rowsmith.factory;

import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowsmith.junit.SparkTest;
import java.math.BigDecimal;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

@SparkTest
class FramesTest {
    private static final String DDL = "id BIGINT NOT NULL, amount DECIMAL(5,2)";
    private static final StructType SCHEMA = StructType.fromDDL(DDL);

    @Test
    void makesTheSameFrameFromDdlOrASchemaOnEitherSession(SparkSession spark) {
        Row[] rows = {row(1, "9.9"), row(2, null)};

        assertThat(List.of(
                        Frames.of(DDL, rows),
                        Frames.of(SCHEMA, rows),
                        Frames.of(spark, DDL, rows),
                        Frames.of(spark, SCHEMA, rows)))
                .allSatisfy(frame -> {
                    assertThat(frame.schema()).isEqualTo(SCHEMA);
                    assertThat(frame.collectAsList()).containsExactly(row(1L, new BigDecimal("9.90")), row(2L, null));
                });
    }

    @Test
    void aLoneNullIsOneValueWithOrWithoutACast() {
        Dataset<Row> frame = Frames.of("s STRING", row((Object) null), row((Object[]) null));

        assertThat(frame.collectAsList()).hasSize(2).allMatch(row -> row.length() == 1 && row.isNullAt(0));
    }

    @Test
    void noRowsMakeAnEmptyFrame() {
        assertThat(Frames.of(DDL).collectAsList()).isEmpty();
    }

    @Test
    void namesTheRowOfABadValue() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Frames.of(DDL, row(1, 1), row(2, "1.005")))
                .withMessageStartingWith("row 2, column amount DECIMAL(5,2): cannot hold \"1.005\"");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Frames.of(DDL, row(1, 1, 1)))
                .withMessageStartingWith("row 1: expected 2 values");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Frames.of(DDL, row(1, 1), null))
                .withMessage("row 2 is null. A row of one null is row(null).");
    }
}
