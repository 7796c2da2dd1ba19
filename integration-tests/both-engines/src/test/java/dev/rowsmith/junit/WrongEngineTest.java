package dev.rowsmith.junit;

import static dev.rowsmith.junit.QueryAssertions.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Ways in which work on Classic could pass as a test on Connect, or a guard could miss another thread's work. */
@Isolated
class WrongEngineTest {
    private static final String USED_CLASSIC = "[Connect] This test used a Classic session";
    private static final Map<String, String> PARALLEL = Map.of("junit.jupiter.execution.parallel.enabled", "true");

    @SparkTest
    static class KeepsConstants {
        static final SparkSession CREATED = SparkSession.builder().create();
        static final SparkSession CLONED = ((org.apache.spark.sql.classic.SparkSession) CREATED).cloneSession();
        static final JavaRDD<Integer> RDD = new JavaSparkContext(CREATED.sparkContext()).parallelize(List.of(1));

        @Test
        void queriesOnAnotherThread() {
            CompletableFuture.runAsync(() -> CREATED.range(1).count()).join();
        }

        @Test
        void queriesASessionThatTheEngineDidNotMake() {
            CompletableFuture.runAsync(() -> CLONED.range(1).count()).join();
        }

        @Test
        void runsAnRddOnAPooledThread() throws Exception {
            onPool(RDD::count);
        }
    }

    @Test
    void classicWorkOnAnotherThreadFailsOnConnect() {
        Outcome outcome = Outcome.of(KeepsConstants.class);

        assertThat(outcome.messages()).hasSize(3).allMatch(message -> message.startsWith(USED_CLASSIC));
        assertThat(outcome.passed()).isEqualTo(3);
    }

    @SparkTest
    static class InParallel {
        static final SparkSession CREATED = SparkSession.builder().create();

        @Test
        void queriesAConstantOnAPooledThread() throws Exception {
            onPool(() -> CREATED.range(1).count());
        }
    }

    @SparkTest
    static class StaleInParallel {
        @Test
        void runsAStaleFrameOnAPooledThread(SparkSession spark) throws Exception {
            onPool(staleFrame(spark.newSession())::count);
        }
    }

    @Test
    void aParallelRunKnowsATestByItsSession() {
        assertThat(Outcome.of(PARALLEL, InParallel.class).messages())
                .singleElement()
                .asString()
                .startsWith(USED_CLASSIC);
        assertThat(Outcome.of(PARALLEL, StaleInParallel.class).messages())
                .hasSize(2)
                .allMatch(message -> message.contains("`orders` under it was replaced"));
    }

    @SparkTest
    static class UsesItsSessionInAQuery {
        @Test
        void forAValue(SparkSession spark) {
            assertThatQuery(given -> given.range(spark.range(2).count())).agreesAcrossEngines();
        }

        @Test
        void forAValueOnAnotherThread(SparkSession spark) {
            assertThatQuery(given -> given.range(
                            CompletableFuture.supplyAsync(spark.range(2)::count).join()))
                    .agreesAcrossEngines();
        }
    }

    @Test
    void aQueryThatUsesTheTestsSessionComparesNoEngines() {
        assertThat(Outcome.of(UsesItsSessionInAQuery.class).messages())
                .hasSize(4)
                .allMatch(message -> message.contains("so it proves nothing about"));
    }

    @SparkTest
    static class OnAnAdoptedContext {
        static JavaRDD<Integer> rdd;

        @Test
        void runsAnRdd() {
            rdd.count();
        }

        @Test
        void collectsAgainAfterTheViewIsReplaced(SparkSession spark) {
            spark.range(1).createOrReplaceTempView("orders");
            Dataset<Row> orders = spark.table("orders");
            orders.collectAsList();
            spark.range(2).createOrReplaceTempView("orders");
            orders.collectAsList();
        }

        @Test
        void isHarmless(SparkSession spark) {
            spark.range(1).count();
        }
    }

    @Test
    void aContextThatSomeoneElseStartedIsWatchedToo() {
        SparkContext$.MODULE$.getActive().foreach(running -> {
            running.stop();
            return running;
        });
        SparkContext context = new SparkContext(new SparkConf()
                .setMaster("local[1]")
                .setAppName("adopted")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1"));
        try {
            OnAnAdoptedContext.rdd = new JavaSparkContext(context).parallelize(List.of(1));
            Outcome outcome = Outcome.of(OnAnAdoptedContext.class);

            assertThat(outcome.messages())
                    .map(message -> message.substring(0, 30))
                    .containsExactlyInAnyOrder(
                            "[Classic] A frame was run afte",
                            "[Connect] A frame was run afte",
                            USED_CLASSIC.substring(0, 30));
            assertThat(outcome.passed()).isEqualTo(3);
        } finally {
            context.stop();
        }
    }

    private static Dataset<Row> staleFrame(SparkSession spark) {
        spark.range(1).createOrReplaceTempView("orders");
        Dataset<Row> orders = spark.table("orders");
        spark.range(2).createOrReplaceTempView("orders");
        return orders;
    }

    // Waiting on a future, not on the pool's task, keeps the calling thread from doing the work itself.
    private static void onPool(Runnable work) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        try {
            CompletableFuture.runAsync(work, pool).get();
        } finally {
            pool.shutdown();
        }
    }
}
