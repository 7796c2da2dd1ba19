package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.factory.TempViews;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SparkTest(conf = "spark.sql.session.timeZone=Asia/Kolkata")
@Isolated
class CleanSessionTest {
    private final Dataset<Long> madeInAField = SparkSession.active().range(2);
    private SparkSession fromSetUp;

    @BeforeEach
    void setUp(SparkSession spark) {
        fromSetUp = spark;
    }

    @Test
    void oneSessionServesTheWholeTest(SparkSession spark, Engine engine) {
        assertThat(spark)
                .isSameAs(SparkSession.active())
                .isSameAs(fromSetUp)
                .isSameAs(madeInAField.sparkSession())
                .isSameAs(SparkSession.builder().master("local[1]").getOrCreate());
        assertThat(spark.getClass().getPackageName()).endsWith(engine == Engine.CLASSIC ? "classic" : "connect");
        assertThat(madeInAField.collectAsList()).containsExactly(0L, 1L);
    }

    @RepeatedTest(2)
    void seesNothingOfAnEarlierTest(SparkSession spark) {
        assertThat(spark.conf().get("left.behind", "no")).isEqualTo("no");
        spark.conf().set("left.behind", "yes");
        // Each of these fails if the name is taken.
        spark.sql("CREATE TEMP VIEW a_view AS SELECT 1");
        spark.sql("CREATE GLOBAL TEMP VIEW a_global_view AS SELECT 1");
        spark.sql("CREATE TEMP FUNCTION a_function() RETURNS INT RETURN 1");
        spark.sql("CREATE SCHEMA a_schema");
        spark.range(1).write().saveAsTable("a_table");

        assertThat(Path.of("spark-warehouse")).doesNotExist();
    }

    @Test
    void suppliesTempViews(SparkSession spark, TempViews views) {
        assertThat(spark.table(views.register("ids", madeInAField)).count()).isEqualTo(2);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void followsTheTestToAnotherThread(SparkSession spark) {
        assertThat(SparkSession.active()).isSameAs(spark);
    }

    @TestFactory
    Stream<DynamicTest> reachesDynamicTests(SparkSession spark) {
        return Stream.of(DynamicTest.dynamicTest(
                "active", () -> assertThat(SparkSession.active()).isSameAs(spark)));
    }

    @Nested
    @SparkTest(conf = "spark.sql.caseSensitive=true")
    class InANestedClass {
        @ParameterizedTest
        @ValueSource(strings = {"spark.sql.session.timeZone=Asia/Kolkata", "spark.sql.caseSensitive=true"})
        void settingsAddUp(String setting, SparkSession spark) {
            String key = setting.substring(0, setting.indexOf('='));
            assertThat(key + "=" + spark.conf().get(key)).isEqualTo(setting);
            assertThat(spark).isSameAs(fromSetUp);
        }
    }
}
