package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated
class StaleViewGuardTest {
    private static final Map<String, String> CLASSIC = Map.of("rowsmith.mode", "local");

    abstract static class WithOrders {
        SparkSession spark;
        Dataset<Row> orders;

        @BeforeEach
        void seed(SparkSession session) {
            spark = session;
            spark.range(1).createOrReplaceTempView("orders");
            orders = spark.table("orders");
        }

        void replace() {
            spark.range(5).createOrReplaceTempView("orders");
        }
    }

    @SparkTest
    static class Replaced extends WithOrders {
        @Test
        void beforeACount() {
            Dataset<Row> filtered = orders.filter("id >= 0");
            replace();
            filtered.count();
        }

        @Test
        void betweenTwoCollects() {
            orders.collectAsList();
            replace();
            orders.collectAsList();
        }

        @Test
        void underASubquery() {
            Dataset<Row> count = spark.sql("SELECT (SELECT count(*) FROM ORDERS) AS n");
            replace();
            count.head();
        }

        @Test
        void underASqlView() {
            spark.sql("CREATE TEMP VIEW recent AS SELECT * FROM orders");
            Dataset<Row> recent = spark.table("recent");
            spark.sql("CREATE OR REPLACE TEMP VIEW orders AS SELECT 7L AS id");
            recent.head();
        }

        @Test
        void byAlteringIt() {
            spark.sql("ALTER VIEW orders AS SELECT 7L AS id");
            orders.head();
        }

        @Test
        void beforeAWrite() {
            replace();
            orders.write().format("noop").mode("append").save();
        }
    }

    @Test
    void failsAFrameRunAfterItsViewWasReplaced() {
        assertThat(Outcome.of(CLASSIC, Replaced.class).messages())
                .hasSize(6)
                // snippet: stale-view-message
                .containsOnly("""
                        [Classic] A frame was run after the temp view `orders` under it was replaced.
                        Classic still reads the old rows; Connect looks the name up again and reads the new rows.
                        Fix: give each frame a view of its own with TempViews.register or TempViews.sql,
                        or run the frame before the view changes.""");
        // end snippet
    }

    @Test
    void failsOnConnectToo() {
        Outcome outcome = Outcome.of(Map.of("rowsmith.mode", "connect"), Replaced.class);

        assertThat(outcome.messages())
                .hasSize(6)
                .allMatch(message -> message.startsWith(
                        "[Connect] A frame was run after the temp view `orders` under it was replaced."));
    }

    @SparkTest
    static class Dropped extends WithOrders {
        @Test
        void beforeACount() {
            spark.catalog().dropTempView("orders");
            orders.count();
        }
    }

    @Test
    void failsAFrameRunAfterItsViewWasDroppedOnBothEngines() {
        assertThat(Outcome.of(Dropped.class).messages())
                .satisfiesExactly(
                        classic -> assertThat(classic).contains("temp view `orders` under it was dropped"),
                        connect -> assertThat(connect)
                                .contains("temp view `orders` under it was dropped", "TABLE_OR_VIEW_NOT_FOUND"));
    }

    @SparkTest
    static class Global {
        @ParameterizedTest
        @ValueSource(
                strings = {
                    "replace",
                    "drop",
                    "CREATE OR REPLACE GLOBAL TEMPORARY VIEW Rates AS SELECT 2",
                    "drop view global_temp.rates"
                })
        void changed(String change, SparkSession spark) {
            spark.range(1).createOrReplaceGlobalTempView("rates");
            Dataset<Row> rates = spark.table("global_temp.rates");
            switch (change) {
                case "replace" -> spark.range(2).createOrReplaceGlobalTempView("rates");
                case "drop" -> spark.catalog().dropGlobalTempView("rates");
                default -> spark.sql(change);
            }
            rates.count();
        }
    }

    @Test
    void followsGlobalViewsOnBothEngines() {
        assertThat(Outcome.of(Global.class).messages())
                .hasSize(8)
                .allMatch(message -> message.contains("temp view `global_temp.rates` under it was"));
    }

    @SparkTest
    static class Harmless extends WithOrders {
        @Test
        void replacedAfterTheLastRun() {
            assertThat(orders.count()).isEqualTo(1);
            replace();
            assertThat(spark.table("orders").count()).isEqualTo(5);
        }

        @Test
        void replacedByTheSameRows() {
            spark.range(1).createOrReplaceTempView("orders");
            assertThat(orders.count()).isEqualTo(1);
        }

        @Test
        void replacedUnderAViewThatKeepsItsPlan() {
            orders.createOrReplaceTempView("kept");
            replace();
            assertThat(spark.table("kept").count()).isEqualTo(1);
            spark.catalog().dropTempView("kept");
        }

        @Test
        void replacedByTheSameText() {
            spark.sql("CREATE TEMP VIEW recent AS SELECT * FROM orders");
            Dataset<Row> recent = spark.table("recent");
            spark.sql("CREATE OR REPLACE TEMP VIEW recent AS SELECT * FROM orders");
            spark.sql("SELECT 'DROP VIEW orders'");
            assertThat(recent.count()).isEqualTo(1);
        }

        @Test
        void anotherViewReplaced() {
            spark.range(1).createOrReplaceTempView("rates");
            spark.range(2).createOrReplaceTempView("rates");
            assertThat(orders.count()).isEqualTo(1);
        }

        @Test
        @AllowStaleViews
        void allowed(Engine engine) {
            replace();
            assertThat(orders.count()).isEqualTo(engine == Engine.CLASSIC ? 1 : 5);
        }
    }

    @Test
    void leavesHarmlessChangesAlone() {
        Outcome.of(Harmless.class).assertAllPassed(12);
    }
}
