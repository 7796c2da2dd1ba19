package dev.rowsmith.assertions;

import static dev.rowsmith.assertions.Failing.fails;
import static dev.rowsmith.assertions.Failing.failsWith;
import static dev.rowsmith.assertions.Failing.isMisuse;
import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.domain.OrderLines.status;
import static dev.rowsmith.factory.Frames.row;
import static org.apache.spark.sql.functions.col;

import dev.rowsmith.domain.OrderLines;
import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.RowSpec;
import dev.rowsmith.junit.SparkTest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SparkTest
class ExpectedRowsTest {
    private record Person(long personId, String name, Map<String, Object> home) {}

    /** A bean, as {@code Encoders.bean} needs one. */
    public static class Pet {
        private String name = "Rex";

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }
    }

    private static Dataset<Row> people() {
        return Frames.of(
                "person_id BIGINT NOT NULL, name STRING, home STRUCT<city: STRING, zip: INT>",
                row(1, "Ada", row("Oslo", 150)),
                row(2, "Bo", null));
    }

    @Test
    void records() {
        assertThatFrame(people())
                .containsExactly(new Person(1, "Ada", Map.of("city", "Oslo", "zip", 150)), new Person(2, "Bo", null));
        assertThatFrame(people())
                .ignoringColumns("home")
                .containsExactlyInAnyOrderElementsOf(List.of(new Person(2, "Bo", null), row(1, "Ada")));
        fails(() -> assertThatFrame(people()).contains(new Person(2, "Bob", null)))
                .hasMessageContaining("\"Bob\"    | \"Bo\"");
    }

    @Test
    void typedDatasets(SparkSession spark) {
        Dataset<Pet> pets = spark.createDataset(List.of(new Pet()), Encoders.bean(Pet.class));

        assertThatFrame(pets).containsExactly(new Pet()).hasSameRowsAs(Frames.of("name STRING", row("Rex")));
        assertThatFrame(spark.createDataset(Arrays.asList("a", null), Encoders.STRING()))
                .containsExactly("a", null);
        fails(() -> assertThatFrame(pets).containsExactly("Tom")).hasMessageStartingWith("1 of 1 row differs");
    }

    @Test
    void tableText() {
        String table = """
                | name | person_id |
                | Bo   | 2         |
                | Ada  | 1         |
                """;

        assertThatFrame(people()).ignoringColumns("home").matchesTable(table);
        assertThatFrame(people().orderBy(col("name").desc()))
                .ignoringColumns("home")
                .matchesTableInOrder(table);
        fails(() -> assertThatFrame(people()).ignoringColumns("home").matchesTableInOrder(table))
                .hasMessageStartingWith("the rows are the same, but not their order");
        fails(() -> assertThatFrame(people().limit(1)).ignoringColumns("home").matchesTable(table))
                .hasMessageStartingWith("1 of 2 expected rows is missing");
        isMisuse(() -> assertThatFrame(people()).matchesTable(table), "The expected table lacks home");
    }

    @Test
    void specsCompareOnlyWhatTheySet() {
        Dataset<Row> lines =
                OrderLines.rows(status("SHIPPED").quantity(3), status("SHIPPED").quantity(4));

        assertThatFrame(lines).containsExactly(status("SHIPPED").times(2));
        // The looser spec fits both rows, and must leave the stricter one its own.
        assertThatFrame(lines)
                .containsExactlyInAnyOrder(status("SHIPPED"), status("SHIPPED").quantity(3));
        failsWith(
                () -> assertThatFrame(lines)
                        .containsExactlyInAnyOrder(status("SHIPPED").quantity(3), status("OPEN")),
                """
                1 of 2 rows differs

                  quantity | column | expected | actual
                         4 | status | "OPEN"   | "SHIPPED"
                """);
        isMisuse(() -> assertThatFrame(lines).contains(RowSpec.with("quantty", 1)), "did you mean quantity?");
        isMisuse(() -> assertThatFrame(lines).contains(RowSpec.defaults()), "nothing would be compared");
    }

    @ParameterizedTest
    @EnumSource
    void specsReachNestedFields(Where where) {
        FrameAssert people = where.assertThatFrame(people());

        people.contains(RowSpec.with("home.city", "Oslo"), RowSpec.with("name", "Bo"))
                .doesNotContain(RowSpec.with("home.zip", 151));
        fails(() -> people.contains(RowSpec.with("home.city", "Oslo").and("home.zip", 151)))
                .hasMessageStartingWith("1 of 1 expected row is missing");
        fails(() -> people.contains(RowSpec.with("home.city", "Lima").and("home.zip", 150)))
                .hasMessageStartingWith("1 of 1 expected row is missing");
        fails(() -> people.doesNotContain(RowSpec.with("home.city", "Oslo"))).hasMessageStartingWith("found 1 row");
        fails(() -> people.containsExactlyInAnyOrder(RowSpec.with("home.city", "Oslo")))
                .hasMessageFindingMatch("unexpected|but found 2");
    }

    @ParameterizedTest
    @EnumSource
    void textIsPaddedOnlyForAColumnThatIs(Where where, SparkSession spark) {
        Dataset<Row> codes = Frames.of("c CHAR(3)", row("ab"));
        FrameAssert mixed = where.assertThatFrame(codes.union(spark.sql("SELECT * FROM VALUES 'x', 'long'")));

        where.assertThatFrame(codes).containsExactly("ab");
        mixed.contains("x", "long", "ab ");
        fails(() -> mixed.doesNotContain("x")).hasMessageStartingWith("found 1 row");
    }

    @Test
    void valuesAreNeverTakenForAnotherColumns() {
        Dataset<Row> frame = Frames.of("a INT, b INT, c INT", row(1, 2, 3));

        assertThatFrame(frame)
                .containsExactlyElementsOf(frame.select("c", "b", "a").collectAsList());
        fails(() -> assertThatFrame(frame)
                        .containsExactlyElementsOf(frame.toDF("b", "a", "c").collectAsList()))
                .hasMessageContaining("missing");
        isMisuse(
                () -> assertThatFrame(frame).comparingOnlyColumns("b", "a").containsExactly(row(1, 2)),
                "in the frame's order");
        assertThatFrame(frame).withTolerance(0.1, "b").contains(RowSpec.with("a", 1));
    }

    @Test
    void aBadExpectedValueIsNoVerdict() {
        isMisuse(
                () -> assertThatFrame(people()).doesNotContain(row(1.5, "Ada", null)),
                "expected row 1, column person_id BIGINT: cannot hold 1.5");
        isMisuse(() -> assertThatFrame(people()).contains(row(1, "Ada")), "expected 3 values");
        isMisuse(() -> assertThatFrame(people()).containsExactly(people().collectAsList()), "an ElementsOf method");
        fails(() -> assertThatFrame(people()).contains(row(null, "Bo", null))).hasMessageContaining("missing");
    }
}
