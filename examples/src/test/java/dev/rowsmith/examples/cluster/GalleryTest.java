package dev.rowsmith.examples.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.engine.SparkEngine;
import dev.rowsmith.engine.SparkRun;
import dev.rowsmith.engine.TestFramework;
import dev.rowsmith.engine.TestOptions;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each bug of the gallery passes its test until the cluster guard runs it again, and each fix passes for good. */
class GalleryTest {
    private static final Map<String, String> SETTINGS =
            Map.of("rowsmith.mode", "both", "rowsmith.reports.dir", "target/gallery-reports");

    private static final TestFramework BOTH_ENGINES = new TestFramework() {
        @Override
        public Optional<String> setting(String name) {
            return Optional.ofNullable(SETTINGS.get(name));
        }
    };

    // These tests are meant to fail, so they run through SparkRun, which hands their failures back.
    private static final SparkRun RUN = SparkRun.start(BOTH_ENGINES);

    @AfterAll
    static void endRun() {
        RUN.close();
    }

    @ParameterizedTest
    @MethodSource("dev.rowsmith.examples.cluster.Gallery#all")
    void theBugIsCaughtOnEachEngine(Gallery entry) {
        for (SparkEngine engine : SparkRun.engines(BOTH_ENGINES)) {
            assertThatThrownBy(() ->
                            RUN.testOn(engine, TestOptions.named(entry.blamed()), null, test -> entry.testTheBug()))
                    .hasMessageStartingWith("[" + engine + "] This test passes here, but can fail on a cluster")
                    .hasMessageContaining(entry.blamed() + "\n  at dev.rowsmith.examples.cluster.Parcels.");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.rowsmith.examples.cluster.Gallery#all")
    void theFixPasses(Gallery entry) {
        RUN.test(entry.blamed(), test -> entry.testTheFix());
    }

    @Test
    void theFailureSaysWhatToDo() {
        // snippet: gallery-message
        String message = """
                TODO
                """;
        // end snippet
        assertThatThrownBy(() ->
                        RUN.test("last place", test -> Gallery.all().get(0).testTheBug()))
                .hasMessageContaining(message.strip());
    }
}
