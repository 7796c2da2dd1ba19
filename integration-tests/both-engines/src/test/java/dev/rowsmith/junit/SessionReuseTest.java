package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated
class SessionReuseTest {
    @SparkTest
    static class OneActionEach {
        static final List<String> ON_A_USED_SESSION = new ArrayList<>();
        static final List<String> SESSIONS = new ArrayList<>();

        @ParameterizedTest
        @ValueSource(
                strings = {"query", "tag", "setting", "sql", "view", "function", "catalog", "cache", "stop", "last"})
        void acts(String action, SparkSession spark) {
            String id = ((org.apache.spark.sql.connect.SparkSession) spark).sessionId();
            if (SESSIONS.contains(id)) {
                ON_A_USED_SESSION.add(action);
            }
            SESSIONS.add(id);
            assertThat(spark.getTags().isEmpty()).isTrue();
            switch (action) {
                case "tag" -> spark.addTag("mine");
                case "setting" -> spark.conf().set("mine", "yes");
                case "sql" -> spark.sql("SET mine = yes");
                case "view" -> spark.range(1).createOrReplaceTempView("mine");
                case "function" -> spark.udf().register("mine", (UDF0<Long>) () -> 1L, DataTypes.LongType);
                case "catalog" -> spark.catalog().setCurrentDatabase("default");
                case "cache" -> spark.range(1).cache();
                case "stop" -> spark.stop();
                default -> spark.range(1).collectAsList();
            }
        }
    }

    @SparkTest
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class ChangedBetweenTests {
        final List<SparkSession> ended = new ArrayList<>();

        boolean changeEndedSessions() {
            ended.forEach(spark -> spark.conf().set("mine", "yes"));
            return true;
        }

        @RepeatedTest(3)
        @EnabledIf("changeEndedSessions")
        void isClean(SparkSession spark) {
            assertThat(spark.conf().get("mine", "no")).isEqualTo("no");
            ended.clear();
            ended.add(spark);
        }
    }

    @Test
    void aSessionThatIsChangedAfterItsTestServesNoOther() {
        Outcome.of(Map.of("rowsmith.mode", "connect"), ChangedBetweenTests.class)
                .assertAllPassed(3);
    }

    @Test
    void onlyASessionThatNoRequestChangedServesTheNextTest() {
        Outcome.of(Map.of("rowsmith.mode", "connect", "rowsmith.profile", "small"), OneActionEach.class)
                .assertAllPassed(10);

        assertThat(OneActionEach.ON_A_USED_SESSION).containsExactly("tag", "setting", "last");
    }
}
