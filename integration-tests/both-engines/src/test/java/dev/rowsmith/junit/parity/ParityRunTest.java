package dev.rowsmith.junit.parity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import dev.rowsmith.junit.ClassicOnly;
import dev.rowsmith.junit.Engine;
import dev.rowsmith.junit.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class ParityRunTest {
    private static final String ROWS = """
            | Mixed > Inner > excusedByItsClass(Engine) | passed | skipped |
            | Mixed > agrees(int, Engine) > #1 | passed | passed |
            | Mixed > agrees(int, Engine) > #2 | passed | failed |
            | Mixed > assumesClassic(Engine) | passed | skipped |
            | Mixed > excused(int, Engine) > #1 | passed | skipped |
            | Mixed > expired() | passed | failed |
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void reportsEachTestPerEngine(String parallel) throws IOException {
        List<String> failures = run(
                Map.of(
                        "junit.jupiter.execution.parallel.enabled",
                        parallel,
                        "junit.jupiter.execution.parallel.mode.default",
                        "concurrent"),
                Mixed.class);

        assertThat(report())
                .startsWith("# Engine parity: 2 tests failed; the engines disagree on 3 tests\n")
                .contains("Executed: 6 on Classic, 3 on Connect", "Classic 4.", "Connect server 4.")
                .contains("| Mixed > expired() | 2020-01-31 | old excuse |", "| Mixed > Inner | 2999-01-01 | RDDs |")
                .endsWith(ROWS);
        assertThat(failures)
                .hasSize(2)
                .anySatisfy(failure -> assertThat(failure)
                        .contains("@ClassicOnly ran out on 2020-01-31 (old excuse). Make the test pass on Connect"));
    }

    @Test
    void twoRunsOnOneEngineEachMergeIntoTheSameReport() throws IOException {
        run(Map.of("rowsmith.mode", "local"), Mixed.class);
        assertThat(report()).startsWith("# Engine parity: not compared");
        run(Map.of("rowsmith.mode", "connect"), Mixed.class);

        assertThat(report()).endsWith(ROWS);
    }

    @Test
    void aClassThatIsDisabledOrFailsToSetUpCountsAsNoTest() throws IOException {
        run(Map.of(), Off.class, Broken.class);

        assertThat(report())
                .contains("Executed: 0 on Classic, 0 on Connect")
                .contains("| Broken | failed | failed |", "| Off | skipped | skipped |");
    }

    @ParameterizedTest
    @ValueSource(strings = {"both", "connect"})
    void aMarkedClassIsNotEvenSetUpOnConnect(String mode) throws IOException {
        assertThat(run(Map.of("rowsmith.mode", mode), NeedsClassic.class)).isEmpty();
        assertThat(report()).contains("0 on Connect", "| NeedsClassic | 2999-01-01 | SparkContext |");
    }

    @Test
    void aBadMarkerFailsOnClassicToo() {
        assertThat(run(Map.of("rowsmith.mode", "local"), BadMarkers.class))
                .satisfiesExactlyInAnyOrder(
                        failure -> assertThat(failure).contains("needs a reason"),
                        failure ->
                                assertThat(failure).contains("a date such as 2030-06-30, but until is \"30/06/2030\""));
    }

    private List<String> run(Map<String, String> settings, Class<?>... classes) {
        SummaryGeneratingListener summary = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        request()
                                .selectors(Stream.of(classes)
                                        .map(DiscoverySelectors::selectClass)
                                        .toList())
                                .configurationParameter("rowsmith.reports.dir", folder.toString())
                                .configurationParameters(settings)
                                .build(),
                        summary);
        return summary.getSummary().getFailures().stream()
                .map(failure -> failure.getException().toString())
                .toList();
    }

    private String report() throws IOException {
        return Files.readString(folder.resolve("rowsmith-parity.md"))
                .replace(getClass().getName() + "\\$", "");
    }

    @SparkTest
    static class Mixed {
        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        void agrees(int n, Engine engine) {
            assertThat(n == 1 || engine == Engine.CLASSIC).isTrue();
        }

        @Test
        void assumesClassic(Engine engine) {
            assumeTrue(engine == Engine.CLASSIC);
        }

        @ParameterizedTest
        @ValueSource(ints = 1)
        @ClassicOnly(reason = "partitioner", until = "2999-01-01")
        void excused(int unused, Engine engine) {
            assertThat(engine).isEqualTo(Engine.CLASSIC);
        }

        @Test
        @ClassicOnly(reason = "old excuse", until = "2020-01-31")
        void expired() {}

        @Nested
        @ClassicOnly(reason = "RDDs", until = "2999-01-01")
        class Inner {
            @Test
            void excusedByItsClass(Engine engine) {
                assertThat(engine).isEqualTo(Engine.CLASSIC);
            }
        }
    }

    @SparkTest
    @Disabled("to be reported as skipped")
    static class Off {
        @Test
        void never() {}
    }

    @SparkTest
    static class Broken {
        @BeforeAll
        static void setUp() {
            assertThat("this set-up").isEqualTo("working");
        }

        @Test
        void never() {}
    }

    @SparkTest
    @ClassicOnly(reason = "SparkContext", until = "2999-01-01")
    static class NeedsClassic {
        private static String master;

        @BeforeAll
        static void setUp(SparkSession spark) {
            master = spark.sparkContext().master();
        }

        @Test
        void runsLocally() {
            assertThat(master).startsWith("local");
        }
    }

    @SparkTest
    static class BadMarkers {
        @Test
        @ClassicOnly(reason = " ", until = "2999-01-01")
        void noReason() {}

        @Test
        @ClassicOnly(reason = "RDDs", until = "30/06/2030")
        void noDate() {}
    }
}
