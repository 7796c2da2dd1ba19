package dev.rowsmith.thin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real server processes that are down, restart or freeze, seen from the thin client. */
class LostServerTest {
    @TempDir
    Path folder;

    @Test
    void aServerThatIsDown() throws Exception {
        String address = "sc://localhost:" + Server.freePort();

        assertThat(Suite.results(Suite.start(folder, Samples.Trivial.class, Map.of("SPARK_REMOTE", address))
                        .finish()))
                .singleElement()
                .asString()
                .startsWith("FAILED [Connect] Cannot use the Spark Connect server at " + address + ": UNAVAILABLE");
    }

    @Test
    void aServerThatRestartsDuringAQuery() throws Exception {
        try (Server server = Server.start(folder);
                Jvm suite = startQuery(server, Samples.HangsOnce.class, "-Drowsmith.catalog=spark_catalog")) {
            server.close();

            try (Server unused = Server.start(folder, server.port())) {
                String output = suite.finish();

                assertThat(output).contains("Rowsmith is waiting up to 120 s").doesNotContain(Server.TOKEN);
                assertThat(Suite.results(output))
                        .as(output)
                        .satisfiesExactly(
                                first -> assertThat(first).contains("no longer has this test's session"),
                                second -> assertThat(second).isEqualTo("PASSED"));
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aServerThatFreezesDuringAQuery() throws Exception {
        try (Server server = Server.start(folder);
                Jvm suite = startQuery(server, Samples.Hangs.class, "-Drowsmith.remote.timeout=7")) {
            new ProcessBuilder(
                            "sh", "-c", "kill -STOP " + server.jvm().process().pid())
                    .start()
                    .waitFor();

            assertThat(Suite.results(suite.finish()))
                    .hasSize(3)
                    .allMatch(result -> result.contains("no answer within 7 s (rowsmith.remote.timeout)"));
        }
    }

    private Jvm startQuery(Server server, Class<?> sample, String flag) throws InterruptedException {
        return Suite.start(folder, sample, Map.of("SPARK_REMOTE", server.url()), flag)
                .awaitOutput("querying");
    }
}
