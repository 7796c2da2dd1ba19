package dev.rowsmith.junit;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.TempViews;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests share a session when the code that ran before them used Spark, and only then. */
@Isolated
class SetUpTest {
    @SparkTest
    static class FramesAsArguments {
        static Stream<Dataset<Row>> frames() {
            return Stream.of(1, 2).map(id -> Frames.of("id INT", row(id)));
        }

        static List<Dataset<Long>> framesOf(SparkSession spark) {
            return List.of(spark.range(1));
        }

        static List<Integer> numbers() {
            return List.of(1, 2);
        }

        @ParameterizedTest
        @MethodSource({"frames", "framesOf"})
        void belongToTheTestsSession(Dataset<?> frame, TempViews views) {
            assertThatFrame(views.sql("SELECT * FROM t", Map.of("t", frame))).hasCount(1);
        }

        @ParameterizedTest
        @MethodSource("numbers")
        void otherArgumentsShareNothing(int number, SparkSession spark) {
            // Each of these fails if the name is taken.
            spark.sql("CREATE TEMP VIEW a_view AS SELECT " + number);
            spark.sql("CREATE GLOBAL TEMP VIEW a_global_view AS SELECT 1");
        }
    }

    @Test
    void aMethodSourceMayBuildFrames() {
        Outcome.of(FramesAsArguments.class).assertAllPassed(10);
    }

    abstract static class Base {
        static SparkSession spark;

        @BeforeEach
        void useEngine(SparkSession session) {
            spark = session;
        }

        @RepeatedTest(2)
        void isIsolated() {
            assertThat(spark.conf().get("left.behind", "no")).isEqualTo("no");
            spark.conf().set("left.behind", "yes");
        }
    }

    @SparkTest
    static class First extends Base {}

    @SparkTest
    static class Second extends Base {}

    @Test
    void aSessionThatAnotherClassLeftInAFieldIsNoSetUp() {
        Outcome.of(First.class, Second.class).assertAllPassed(8);
    }

    @Test
    void enteringTheRunsSchemaIsNoSetUp() {
        Outcome.of(Map.of("rowsmith.catalog", "spark_catalog"), First.class).assertAllPassed(4);
    }

    @SparkTest
    static class FramesInAMap {
        static Map<String, Dataset<Row>> tables;

        @BeforeAll
        static void seed() {
            tables = Map.of("t", Frames.of("id INT", row(1)));
        }

        @Test
        void reads(TempViews views) {
            assertThatFrame(views.sql("SELECT * FROM t", tables)).hasCount(1);
        }
    }

    @Test
    void buildingAFrameIsASetUpOnConnectToo() {
        Outcome.of(Map.of("rowsmith.mode", "connect"), FramesInAMap.class).assertAllPassed(1);
    }

    @SparkTest
    static class KeepsTheEngine {
        static Engine kept;

        @BeforeAll
        static void start(Engine engine) {
            kept = engine;
        }

        @Test
        void isOnIt(Engine engine) {
            assertThat(kept).isEqualTo(engine);
        }
    }

    @Test
    void aSetUpThatTakesTheEngineRunsForEach() {
        Outcome.of(KeepsTheEngine.class).assertAllPassed(2);
    }

    @SparkTest
    static class AdoptsAFolder {
        static Path file;

        @Test
        void creates(SparkSession spark) throws IOException {
            Path folder = Path.of(
                    new org.apache.hadoop.fs.Path(spark.conf().get("spark.sql.warehouse.dir"))
                            .toUri()
                            .getPath(),
                    "adopted.db");
            file = Files.writeString(Files.createDirectories(folder).resolve("notes.txt"), "mine");
            spark.sql("CREATE SCHEMA adopted");
            spark.sql("CREATE TABLE adopted.t USING json AS SELECT 1 AS id");
        }
    }

    @Test
    void droppingASchemaLeavesTheFilesThatWereInItsFolder() {
        Outcome.of(AdoptsAFolder.class).assertAllPassed(2);

        assertThat(AdoptsAFolder.file).hasContent("mine");
    }
}
