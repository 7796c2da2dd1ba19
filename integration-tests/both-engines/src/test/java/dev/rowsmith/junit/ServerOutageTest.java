package dev.rowsmith.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.connect.service.SessionHolderInfo;
import org.apache.spark.sql.connect.service.SparkConnectService$;
import org.apache.spark.sql.connect.service.SparkConnectSessionManager;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.parallel.Isolated;
import scala.jdk.javaapi.CollectionConverters;

/** The samples work the proxy themselves, so that each outage begins at a known point of a test. */
@Isolated
public class ServerOutageTest {
    private static final Map<String, String> WITH_A_SCHEMA = Map.of("rowsmith.catalog", "spark_catalog");
    private static final Map<String, String> IMPATIENT =
            Map.of("rowsmith.catalog", "spark_catalog", "rowsmith.remote.timeout", "3");
    private static final AtomicInteger QUERIES = new AtomicInteger();
    private static LoopbackProxy proxy;

    private final PrintStream usualErr = System.err;
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private ProxiedServer server;

    @BeforeEach
    void startServer() {
        server = new ProxiedServer(Map.of());
        proxy = server.proxy();
        System.setErr(new PrintStream(err, true, UTF_8));
    }

    @AfterEach
    void stopServer() {
        System.setErr(usualErr);
        server.close();
    }

    /** Called by a query on the server, which is in this JVM. */
    public static int restartProxy() {
        proxy.stop();
        proxy.startAfter(1200);
        return QUERIES.incrementAndGet();
    }

    @SparkTest
    static class Counts {
        @Test
        void rows(SparkSession spark) {
            assertThat(spark.range(2).count()).isEqualTo(2);
        }
    }

    @Test
    void aRefusalAtTheStartIsNotWaitedFor() {
        proxy.stop();

        assertThat(server.run(Counts.class, Map.of()).messages())
                .singleElement()
                .asString()
                .startsWith("[Connect] Cannot use the Spark Connect server at " + server.address() + ": UNAVAILABLE");
        assertThat(waits()).isEmpty();
    }

    @Test
    void aWrongTokenIsNotWaitedFor() {
        assertThat(server.run(Counts.class, Map.of("rowsmith.remote", server.address() + "/;token=s3cret"))
                        .messages())
                .singleElement()
                .asString()
                .contains("UNAUTHENTICATED")
                .doesNotContain("s3cret");
        assertThat(waits()).isEmpty();
    }

    @Test
    void aFailedTlsHandshakeIsNotWaitedFor() {
        assertThat(server.run(Counts.class, Map.of("rowsmith.remote", server.address() + "/;use_ssl=true"))
                        .messages())
                .singleElement()
                .asString()
                .startsWith("[Connect] Cannot use the Spark Connect server");
        assertThat(waits()).isEmpty();
    }

    @Test
    void aServerThatIsStartingIsWaitedFor() {
        proxy.turnAway();
        proxy.startAfter(1500);

        server.run(Counts.class, Map.of()).assertAllPassed(1);

        assertThat(waits()).singleElement().asString().contains("up to 120 s", server.address());
    }

    @SparkTest
    static class LosesItsConnection {
        @Test
        void duringAQuery(SparkSession spark) {
            spark.range(1).write().saveAsTable("orders");
            String restart = "reflect('" + ServerOutageTest.class.getName() + "', 'restartProxy')";

            assertThat(spark.sql("SELECT " + restart + " FROM orders").head().getString(0))
                    .as("how often the query ran")
                    .isEqualTo("1");
        }

        @Test
        void beforeItsClassesAreSent(SparkSession spark) {
            proxy.stop();
            proxy.startAfter(300);

            spark.udf().register("one", (UDF0<Long>) () -> 1L, DataTypes.LongType);

            assertThat(spark.sql("SELECT one()").head().getLong(0)).isEqualTo(1);
        }
    }

    @Test
    void aRunningQueryReattaches() {
        QUERIES.set(0);

        server.run(LosesItsConnection.class, WITH_A_SCHEMA).assertAllPassed(2);

        assertThat(server.schemas()).containsExactly("default");
    }

    @SparkTest
    static class IsPaused {
        @Test
        void briefly(SparkSession spark) {
            proxy.pause();
            proxy.startAfter(3500);

            assertThat(spark.range(2).count()).isEqualTo(2);
        }
    }

    @Test
    void aPauseIsWaitedFor() {
        server.run(IsPaused.class, Map.of("rowsmith.remote.timeout", "8")).assertAllPassed(1);

        assertThat(waits()).singleElement().asString().contains("up to 8 s", "no answer");
    }

    @SparkTest
    @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
    static class OutlastsTheWait {
        void beginOutage() {
            proxy.stop();
        }

        static boolean endOutage() {
            proxy.start();
            return true;
        }

        @Test
        @Order(1)
        void waitsInVain(SparkSession spark) {
            spark.range(1).write().saveAsTable("orders");
            beginOutage();
            spark.range(2).count();
        }

        @Test
        @Order(2)
        void failsWithoutWaiting(SparkSession spark) {
            spark.range(2).count();
        }

        @Test
        @Order(3)
        @EnabledIf("endOutage")
        void usesTheServerAgain(SparkSession spark) {
            assertThat(spark.sql("SHOW TABLES").count()).isEqualTo(tablesOfTheFirstTest());
        }

        int tablesOfTheFirstTest() {
            return 0;
        }
    }

    static class OutlastsTheWaitInASharedSession extends OutlastsTheWait {
        @BeforeAll
        static void share(SparkSession spark) {}

        @Override
        void beginOutage() {
            proxy.pause();
        }

        @Override
        int tablesOfTheFirstTest() {
            return 1;
        }
    }

    @Test
    void afterOneFullWaitTestsFailUntilTheServerIsBack() {
        assertLostOnce(server.run(OutlastsTheWait.class, IMPATIENT));
    }

    @Test
    void aSessionThatAClassSharesOutlivesAFrozenServer() {
        assertLostOnce(server.run(OutlastsTheWaitInASharedSession.class, IMPATIENT));
    }

    private void assertLostOnce(Outcome outcome) {
        assertThat(outcome.messages())
                .hasSize(2)
                .allSatisfy(message -> assertThat(message)
                        .startsWith("[Connect] Lost the Spark Connect server at " + server.address())
                        .contains("3 s (rowsmith.remote.timeout)"));
        assertThat(outcome.passed()).isEqualTo(1);
        assertThat(waits()).hasSize(1);
        assertThat(server.schemas()).containsExactly("default");
    }

    /** Leaves the server as a restart does, but with its catalog. */
    private static void forgetAllSessions() {
        SparkConnectSessionManager manager = SparkConnectService$.MODULE$.sessionManager();
        for (SessionHolderInfo session : CollectionConverters.asJava(manager.listActiveSessions())) {
            try {
                manager.closeSession(session.key(), true);
            } catch (NoClassDefFoundError e) {
                // Spark's last step in closing a session needs MLlib, which is not on this classpath.
            }
        }
    }

    @SparkTest
    @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
    static class IsForgotten {
        @Test
        @Order(1)
        void halfway(SparkSession spark) {
            spark.range(1).write().saveAsTable("orders");
            forgetAllSessions();
            spark.range(2).count();
        }

        @Test
        @Order(2)
        void getsANewSession(SparkSession spark) {
            assertThat(spark.sql("SHOW TABLES").count()).isZero();
        }
    }

    @Test
    void aServerThatForgetsItsSessionsFailsOnlyTheRunningTest() {
        Outcome outcome = server.run(IsForgotten.class, WITH_A_SCHEMA);

        assertThat(outcome.messages()).singleElement().asString().contains("no longer has this test's session");
        assertThat(outcome.passed()).isEqualTo(1);
        assertThat(server.schemas()).containsExactly("default");
    }

    private List<String> waits() {
        return err.toString(UTF_8)
                .lines()
                .filter(line -> line.startsWith("Rowsmith is waiting"))
                .toList();
    }
}
