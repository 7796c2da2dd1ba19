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
                [Classic] This test passes here, but can fail on a cluster: it depends on which row comes first in dropDuplicates(parcel)
                  at dev.rowsmith.examples.cluster.Parcels.lastPlaceWrong(Parcels.java:34)

                These rows tie:
                  id | parcel | day | place | fee
                   3 | P1     |   2 | Kyiv  |   9
                   2 | P1     |   1 | Lima  |   3
                   1 | P1     |   1 | Oslo  |   2

                Here it gives:
                  id | parcel | day | place | fee
                   3 | P1     |   2 | Kyiv  |   9

                On a cluster it may give:
                  id | parcel | day | place | fee
                   1 | P1     |   1 | Oslo  |   2

                The test then fails with:
                  1 of 2 rows differs

                    parcel | column | expected | actual
                    "P1"   | place  | "Kyiv"   | "Oslo"

                Fix: say which row you mean, with max_by or with row_number over an order that has no ties.
                     An earlier orderBy does not count, since a shuffle undoes it.
                """;
        // end snippet
        assertThatThrownBy(() ->
                        RUN.test("last place", test -> Gallery.all().get(0).testTheBug()))
                .hasMessageContaining(message.strip());
    }
}
