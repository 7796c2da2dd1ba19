package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.AssertionFailedError;

@Isolated
class EngineChoiceTest {
    @SparkTest
    static class NamesItsEngine {
        @Test
        void fails(Engine engine) {
            throw new IllegalStateException("on " + engine);
        }
    }

    @ParameterizedTest
    @CsvSource({"local, Classic", "connect, Connect", "' Both ', Classic Connect", "'', Classic"})
    void theModePicksTheEngines(String mode, String engines) {
        assertThat(Outcome.of(Map.of("rowsmith.mode", mode), NamesItsEngine.class)
                        .messages())
                .map(message -> message.replaceFirst("\\[(\\w+)] java.lang.IllegalStateException: on \\1", "$1"))
                .containsExactly(engines.split(" "));
    }

    @Test
    void anUnknownModeIsOneMessage() {
        assertThat(Outcome.of(Map.of("rowsmith.mode", "remote"), NamesItsEngine.class)
                        .messages())
                .containsExactly("SPARK_TEST_MODE (rowsmith.mode) is \"remote\". Use one of: local, connect, both.");
    }

    @SparkTest
    static class PassesOnClassicOnly {
        @Test
        void differs(Engine engine) {
            assertEquals(Engine.CLASSIC, engine);
        }

        @Test
        void aborts() {
            assumeTrue(false);
        }
    }

    @Test
    void aFailureOnOneEngineKeepsItsDiffAndItsLine() {
        Outcome outcome = Outcome.of(PassesOnClassicOnly.class);

        assertThat(outcome.passed()).isEqualTo(1);
        assertThat(outcome.failures()).singleElement().isInstanceOfSatisfying(AssertionFailedError.class, failure -> {
            assertThat(failure).hasMessage("[Connect] expected: <Classic> but was: <Connect>");
            assertThat(failure.getActual().getValue()).isEqualTo(Engine.CONNECT);
            assertThat(failure.getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("differs"));
        });
    }

    @SparkTest
    static class Busy {
        @RepeatedTest(4)
        void hasItsOwnViewsAndTables(SparkSession spark, TestTables tables) {
            long rows = 1L + System.identityHashCode(spark) % 50;
            spark.sql("CREATE TEMP VIEW mine AS SELECT * FROM range(" + rows + ")");
            tables.seed("saved", SparkSession.active().table("mine"));
            assertThat(spark.table("saved").count()).isEqualTo(rows);
        }

        @Nested
        @SparkTest
        class AnnotatedAgain {
            @Test
            void runsOncePerEngine(SparkSession spark) {
                assertThat(SparkSession.builder().getOrCreate()).isSameAs(spark);
            }
        }
    }

    @Test
    void testsRunInParallel() {
        Map<String, String> parallel = Map.of(
                "junit.jupiter.execution.parallel.enabled", "true",
                "junit.jupiter.execution.parallel.mode.default", "concurrent",
                "junit.jupiter.execution.parallel.config.strategy", "fixed",
                "junit.jupiter.execution.parallel.config.fixed.parallelism", "4",
                "rowsmith.runId", "shared");

        Outcome.of(parallel, Busy.class, OldSuiteTest.SeedsOnce.class).assertAllPassed(10 + 4);
    }
}
