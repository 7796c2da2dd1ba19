package dev.rowsmith.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.junit.SparkTest;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SparkTest
class TimeAndSpatialSettersTest {
    @Test
    void takeTheTypesOwnClassAndText(SparkSession spark, @TempDir Path folder) throws Exception {
        spark.conf().set("spark.sql.timeType.enabled", true);
        String source =
                ClassGenerator.source("Shops", StructType.fromDDL("opens TIME(0), site GEOGRAPHY(4326) NOT NULL"));
        Files.writeString(folder.resolve("Shops.java"), source);

        Dataset<?> shops = Javac.evaluate(folder, """
                Shops.rows(Shops.opens(java.time.LocalTime.NOON).site("POINT(7 46)"), Shops.opens("08:30").site("POINT EMPTY"))""");

        assertThat(source).contains("site(Geography ");
        assertThat(Frames.toTable(shops)).contains("| 12:00 | POINT(7 46) |", "| 08:30 | POINT EMPTY |");
    }
}
