package dev.rowsmith.generator;

import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SparkTest
class GeneratedCodeTest {
    private static final String ODD_TEXT = "*/ \\u000a \\ \"\"\" $L {@code <b>& \n@deprecated \u0000 \uD83D\uDE00";
    private static final String TYPES = "id BIGINT NOT NULL, n BIGINT, tiny TINYINT, f FLOAT, d DOUBLE, ok BOOLEAN,"
            + " amount DECIMAL(9,2), code VARCHAR(60), bytes BINARY, day DATE, at TIMESTAMP, local TIMESTAMP_NTZ,"
            + " gap INTERVAL DAY, age INTERVAL YEAR, tags ARRAY<ARRAY<STRING>>, m MAP<INT,STRUCT<x: INT>>, v VARIANT";

    @Test
    void setsEveryType(@TempDir Path folder) throws Exception {
        Dataset<?> frame = generated(folder, "T", StructType.fromDDL(TYPES), """
                T.rows(T.id(1).n(null).tiny(2).f(0.5f).d(1).ok(true).amount("9.99").code("x").bytes(new byte[] {1})
                    .day(java.time.LocalDate.of(2024, 3, 1)).at("2024-03-01T10:00Z").local("2024-03-01 10:00")
                    .gap(java.time.Duration.ofDays(1)).age(java.time.Period.ofYears(2))
                    .tags(java.util.List.of(java.util.List.of("a"))).m(java.util.Map.of(1, Frames.row(2))).v("[1]"))""");

        assertSame(
                frame,
                Frames.of(
                        TYPES,
                        row(
                                1,
                                null,
                                2,
                                0.5,
                                1,
                                true,
                                "9.99",
                                "x",
                                "0x01",
                                "2024-03-01",
                                "2024-03-01T10:00Z",
                                "2024-03-01 10:00",
                                "P1D",
                                "P2Y",
                                "[[a]]",
                                "{1 -> {2}}",
                                "[1]")));
    }

    @Test
    void aValueOfTheWrongTypeDoesNotCompile(@TempDir Path folder) {
        assertThatThrownBy(
                        () -> generated(folder, "T", StructType.fromDDL("id BIGINT NOT NULL"), "T.rows(T.id(\"1\"))"))
                .hasMessageContaining("Caller.java:3");
    }

    @Test
    void anyColumnNameGetsItsOwnSetterAndCommentsStayText(@TempDir Path folder) throws Exception {
        List<String> names = List.of(
                "class",
                "order id",
                "a.b",
                "a_b",
                "ID",
                "id",
                "1st",
                "rows",
                "times",
                "wait",
                "%",
                "\u540D\u524D",
                "a`\"\\u0022$",
                "yield",
                "_");
        StructType schema = new StructType();
        for (String name : names) schema = schema.add(name, DataTypes.IntegerType, true, ODD_TEXT);

        Dataset<?> frame = generated(folder, "Row", schema, """
                Row.rows(Row.class_(0).orderId(1).aB_(2).aB(3).id_(4).id(5)._1st(6).rows_(7).times_(8).wait_(9)
                    .column_(10).\u540D\u524D(11).aU0022(12).yield_(13).column(14))""");

        assertSame(
                frame,
                Frames.of(schema, row(IntStream.range(0, names.size()).boxed().toArray())));
    }

    @Test
    void aScalaKeywordGetsASecondSetter(@TempDir Path folder) throws Exception {
        StructType schema = StructType.fromDDL("type INT, val INT");

        assertSame(
                generated(folder, "T", schema, "T.rows(T.type_(1).val(2), T.type(3).val_(4))"),
                Frames.of(schema, row(1, 2), row(3, 4)));
    }

    @Test
    void keepsWhatDdlCannotSay(@TempDir Path folder) throws Exception {
        StructType schema = new StructType()
                .add(
                        "a",
                        DataTypes.createArrayType(DataTypes.IntegerType, false),
                        false,
                        new MetadataBuilder()
                                .putString("long", "\u540D".repeat(30_000))
                                .build());

        assertThat(generated(folder, "String", schema, "String.empty()").schema())
                .isEqualTo(schema);
    }

    @Test
    void aTableOfFiveHundredCommentedColumnsCompiles(@TempDir Path folder) throws Exception {
        StructType schema = new StructType();
        for (int i = 0; i < 500; i++) schema = schema.add("c" + i, DataTypes.LongType, true, "note ".repeat(40));

        Dataset<?> frame = generated(folder, "Wide", schema, "Wide.rows(Wide.c499(7))");

        assertThat(frame.schema()).isEqualTo(schema);
        assertThat(frame.select("c499").collectAsList()).containsExactly(row(7L));
    }

    @Test
    void printedFactoryCallsMakeTheSameRows(@TempDir Path folder) throws Exception {
        Dataset<Row> sample = Frames.of(
                TYPES,
                row(
                        Long.MIN_VALUE,
                        1,
                        -128,
                        Float.NaN,
                        -0.0,
                        false,
                        "-0.10",
                        ODD_TEXT,
                        "0x",
                        "0001-01-01",
                        "1969-12-31T23:59:59.999999Z",
                        "2024-03-01 10:00",
                        "-P1D",
                        "P2Y",
                        List.of(List.of(ODD_TEXT, "null")),
                        "{1 -> null}",
                        "null"),
                row(
                        1, null, null, 0.1f, 1e300, null, null, null, null, null, null, null, null, null, null, null,
                        null));

        assertSame(Javac.evaluate(folder, Frames.toFactoryCalls(sample, "Factory.of(\"" + TYPES + "\")")), sample);
    }

    private static Dataset<?> generated(Path folder, String name, StructType schema, String expression)
            throws Exception {
        Files.writeString(folder.resolve(name + ".java"), ClassGenerator.source(name, schema));
        return Javac.evaluate(folder, expression);
    }

    private static void assertSame(Dataset<?> actual, Dataset<?> expected) {
        assertThat(actual.schema()).isEqualTo(expected.schema());
        assertThat(Frames.toTable(actual)).isEqualTo(Frames.toTable(expected));
    }
}
