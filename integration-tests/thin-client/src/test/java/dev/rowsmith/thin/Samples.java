package dev.rowsmith.thin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.factory.Frames;
import dev.rowsmith.factory.TempViews;
import dev.rowsmith.junit.Engine;
import dev.rowsmith.junit.SparkTest;
import dev.rowsmith.junit.TestTables;
import java.util.Map;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apiguardian.api.API;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

/** The suites that the tests run as a user would. */
final class Samples {
    private Samples() {}

    @SparkTest
    static class Trivial {
        @Test
        void runs(SparkSession spark) {
            assertThat(spark.range(2).count()).isEqualTo(2);
        }
    }

    @SparkTest(conf = "spark.sql.session.timeZone=Asia/Kolkata")
    static class Everyday {
        static long twice(long id) {
            return 2 * id;
        }

        @Test
        void seedsAndQueries(SparkSession spark, TempViews views, Engine engine) {
            assertThat(engine).isEqualTo(Engine.CONNECT);
            assertThat(getClass().getResource("/org/apache/spark/sql/classic/SparkSession.class"))
                    .isNull();
            assertThat(spark.conf().get("spark.sql.session.timeZone")).isEqualTo("Asia/Kolkata");
            assertThat(views.sql("SELECT id FROM a.b", Map.of("a.b", Frames.of("id INT", Frames.row(7))))
                            .head()
                            .getInt(0))
                    .isEqualTo(7);
        }

        @RepeatedTest(2)
        void runsAUdf(SparkSession spark) {
            spark.sql("CREATE TEMP VIEW ids AS SELECT 21L AS id");
            spark.udf().register("twice", (UDF1<Long, Long>) id -> twice(id), DataTypes.LongType);
            assertThat(spark.sql("SELECT twice(id) FROM ids").head().getLong(0)).isEqualTo(42);
        }

        @Test
        void runsALambda(SparkSession spark) {
            assertThat(spark.range(1, 2)
                            .map((MapFunction<Long, Long>) Everyday::twice, Encoders.LONG())
                            .head())
                    .isEqualTo(2);
        }

        @Test
        void uploadsNothingUnlessARequestNamesAClass(SparkSession spark) {

            assertThat(spark.range(2).selectExpr("id + 1").count()).isEqualTo(2);
            String disguised = Greeting.class.getName().replace(".", "' || '.");

            assertThatThrownBy(() -> spark.sql("SELECT reflect('" + disguised + "', 'text')")
                            .head())
                    .hasMessageContaining("UNEXPECTED_CLASS_TYPE");
        }

        @Test
        void runsAJobThatConfiguresAndStopsItsSessions(SparkSession spark) {
            SparkSession.Builder job = SparkSession.builder()
                    .enableHiveSupport()
                    .config("spark.speculation", "true")
                    .config("spark.sql.globalTempDatabase", "global_temp")
                    .config("spark.hadoop.parquet.page.size", "65536");
            job.getOrCreate().stop();
            SparkSession created = job.create();
            created.stop();

            assertThat(spark.conf().get("parquet.page.size")).isEqualTo("65536");
            assertThat(created.range(2).count()).isEqualTo(2);
            assertThatThrownBy(job.config("spark.sql.globalTempDatabase", "other")::getOrCreate)
                    .hasMessageStartingWith("The static Spark setting spark.sql.globalTempDatabase cannot apply");
        }

        @Test
        void namesAClassInSql(SparkSession spark) {
            String call = "SELECT reflect('" + Greeting.class.getName() + "', 'text')";
            assertThat(spark.sql(call).head().getString(0)).isEqualTo("shipped");
        }
    }

    @SparkTest
    static class CollectsADate {
        @Test
        void asSqlDate(SparkSession spark) {
            assertThat(spark.sql("SELECT DATE'2024-03-01'").head().getDate(0)).hasToString("2024-03-01");
        }
    }

    public static final class Greeting {
        private Greeting() {}

        public static String text() {
            return "shipped";
        }
    }

    @SparkTest
    static class Old {
        static SparkSession spark;

        @BeforeAll
        static void start() {
            spark = SparkSession.builder().master("local").getOrCreate();
            spark.range(3).createOrReplaceTempView("orders");
        }

        @AfterAll
        static void stop() {
            spark.stop();
        }

        @Test
        void readsTheView() {
            assertThat(SparkSession.active().table("orders").count()).isEqualTo(3);
        }
    }

    @SparkTest
    static class NeedsALibrary {
        @Test
        void callsIt(SparkSession spark) {
            spark.udf().register("status", (UDF0<String>) () -> API.Status.STABLE.name(), DataTypes.StringType);
            assertThat(spark.sql("SELECT status()").head().getString(0)).isEqualTo("STABLE");
        }
    }

    @SparkTest(conf = "spark.sql.extensions=com.acme.Rules")
    static class WantsAnExtension extends Trivial {}

    @SparkTest
    static class PrintsItsUrl {
        @Test
        void fails() {
            throw new IllegalStateException("cannot reach " + System.getenv("SPARK_REMOTE"));
        }
    }

    @SparkTest
    static class SavesTables {
        @RepeatedTest(2)
        void thenFails(SparkSession spark, TestTables tables) {
            tables.seed("orders", spark.range(1));
            throw new AssertionError("in " + spark.catalog().currentDatabase());
        }
    }

    @SparkTest
    static class HangsOnce {
        @RepeatedTest(2)
        void inAQuery(SparkSession spark, RepetitionInfo repetition) {
            long millis = repetition.getCurrentRepetition() == 1 ? 600_000 : 0;
            System.out.println("querying");
            spark.sql("SELECT reflect('java.lang.Thread', 'sleep', " + millis + "L)")
                    .head();
        }
    }

    @SparkTest
    static class Hangs {
        @RepeatedTest(3)
        void inAQuery(SparkSession spark) {
            spark.range(1).write().saveAsTable("unasked");
            System.out.println("querying in " + spark.catalog().currentDatabase());
            spark.sql("SELECT reflect('java.lang.Thread', 'sleep', 600000L)").head();
        }
    }
}
