package dev.rowsmith.thin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Left to itself the client would retry, or wait, for longer than these tests do. */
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
    void aServerThatDiesDuringAQuery() throws Exception {
        try (Server server = Server.start(folder);
                Jvm suite = startQuery(server)) {
            server.close();

            assertThat(Suite.results(suite.finish()))
                    .hasSize(3)
                    .allMatch(result -> result.startsWith("FAILED [Connect] Lost the Spark Connect server at"));
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aServerThatFreezesDuringAQuery() throws Exception {
        try (Server server = Server.start(folder);
                Jvm suite = startQuery(server)) {
            new ProcessBuilder(
                            "sh", "-c", "kill -STOP " + server.jvm().process().pid())
                    .start()
                    .waitFor();

            assertThat(Suite.results(suite.finish()))
                    .hasSize(3)
                    .allMatch(result -> result.contains("no answer within 7 s (rowsmith.remote.timeout)"));
        }
    }

    private Jvm startQuery(Server server) throws InterruptedException {
        return Suite.start(folder, Samples.Hangs.class, Map.of("SPARK_REMOTE", server.url()))
                .awaitOutput("querying");
    }
}
