package dev.rowsmith.junit;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsmith.factory.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bugs that stock Spark shows, and that one interpreted task would hide. They show under either profile. */
@Isolated
class NeverWeakerTest {
    @SparkTest
    static class Bugs {
        private Dataset<Row> joined;

        @BeforeEach
        void createViews() {
            Dataset<Row> facts = Frames.of(
                    "id INT, dim INT, qty INT, total BIGINT, text STRING",
                    RowFactory.create(4, 1, 2, 10L, "5"),
                    RowFactory.create(3, 1, 3, 20L, "6"),
                    RowFactory.create(2, 1, 5, 30L, "7"),
                    RowFactory.create(1, 1, 0, 40L, "n/a"));
            facts.createOrReplaceTempView("facts");
            joined = facts.join(Frames.of("dim INT, rate BIGINT", RowFactory.create(1, 1L)), "dim");
            joined.createOrReplaceTempView("joined");
        }

        @Test
        void aRepeatedSubexpressionIsComputedBeforeItsGuard(SparkSession spark) {
            String sums = "(SELECT id, sum(qty) AS qty, sum(total) AS total, max(text) AS text FROM facts GROUP BY id)";

            assertThatThrownBy(() -> spark.sql("SELECT qty <> 0 AND total / qty > 1 AND total / qty < 8 FROM " + sums)
                            .collectAsList())
                    .hasMessageContaining("DIVIDE_BY_ZERO");
            assertThatThrownBy(() -> spark.sql("SELECT text <> 'n/a' AND int(text) > 1 AND int(text) < 7 FROM joined")
                            .collectAsList())
                    .hasMessageContaining("CAST_INVALID_INPUT");
        }

        @Test
        void theCoresDoNotDecideThePartitions(SparkSession spark) {
            assertThat(spark.conf().get("spark.default.parallelism")).isEqualTo("2");
            assertThat(longs(
                            spark.range(4).select(functions.spark_partition_id().cast("long"))))
                    .containsExactly(0L, 0L, 1L, 1L);
        }

        @Test
        void anAggregatorMergesBuffers() {
            Row sum = joined.agg(functions
                            .udaf(new SumThatDropsASide(), Encoders.LONG())
                            .apply(col("total")))
                    .head();

            assertThat(sum.getLong(0)).isEqualTo(70);
        }

        @Test
        void partitionsEndAfterAJoin() {
            MapPartitionsFunction<Row, Integer> counter = rows -> {
                List<Integer> numbers = new ArrayList<>();
                rows.forEachRemaining(row -> numbers.add(numbers.size() + 1));
                return numbers.iterator();
            };

            assertThat(joined.mapPartitions(counter, Encoders.INT()).collectAsList())
                    .containsExactly(1, 2, 1, 2);
            joined.cache().count();
            assertThat(longs(joined.select(monotonically_increasing_id())))
                    .containsExactly(0L, 1L, 1L << 33, (1L << 33) + 1);
        }

        @Test
        void aFrameThatWasCollectedKeepsItsPartitions() {
            joined.collectAsList();

            assertThat(longs(joined.localCheckpoint()
                            .select(functions.spark_partition_id().cast("long"))))
                    .containsExactly(0L, 0L, 1L, 1L);
        }

        @Test
        void aJoinDoesNotSortForWhatFollows(SparkSession spark) {
            String sql = " FROM facts a JOIN facts b USING (id)";

            assertThat(spark.sql("SELECT id" + sql + " LIMIT 1").head().getInt(0))
                    .isEqualTo(4);
            assertThat(spark.sql("SELECT collect_list(id)" + sql).head().<Integer>getList(0))
                    .containsExactly(4, 3, 2, 1);
            assertThat(longs(spark.sql("SELECT a.total" + sql + " ORDER BY a.dim")))
                    .containsExactly(10L, 20L, 30L, 40L);
        }

        @Test
        void aHintIsResolved(SparkSession spark) {
            assertThatThrownBy(() -> spark.sql("SELECT /*+ REBALANCE(nope) */ * FROM facts")
                            .collectAsList())
                    .hasMessageContaining("UNRESOLVED_COLUMN");
        }

        @Test
        void aLimitReadsEveryPartition(SparkSession spark) {
            assertThatThrownBy(() -> spark.range(4)
                            .filter("10 / (id - 2) < 100")
                            .limit(1)
                            .agg(functions.max("id"))
                            .collectAsList())
                    .hasMessageContaining("DIVIDE_BY_ZERO");
        }

        @Test
        void tasksKnowTheirPartitions(SparkSession spark) {
            MapPartitionsFunction<Long, Integer> partition =
                    rows -> List.of(TaskContext.getPartitionId()).iterator();

            assertThat(spark.range(8)
                            .repartition(4)
                            .mapPartitions(partition, Encoders.INT())
                            .distinct()
                            .collectAsList())
                    .containsExactlyInAnyOrder(0, 1, 2, 3);
        }

        @Test
        void aSumIsMadeOfPartialSums(SparkSession spark) {
            String max = Long.MAX_VALUE + "L";

            assertThat(spark.sql("SELECT sum(x) FROM VALUES 1D, 1e16, -1e16, 1D AS t(x)")
                            .head()
                            .getDouble(0))
                    .isZero();
            assertThatThrownBy(() -> spark.sql("SELECT sum(x) FROM VALUES -1L, 0L, " + max + ", 1L AS t(x)")
                            .collectAsList())
                    .hasMessageContaining("ARITHMETIC_OVERFLOW");
        }

        private static List<Long> longs(Dataset<Row> frame) {
            return frame.as(Encoders.LONG()).collectAsList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stock", "small"})
    void theBugsShow(String profile) {
        Outcome.of(Map.of("rowsmith.profile", profile, "rowsmith.clusterGuard", "false"), Bugs.class)
                .assertAllPassed(20);
    }

    static final class SumThatDropsASide extends Aggregator<Long, Long, Long> {
        @Override
        public Long zero() {
            return 0L;
        }

        @Override
        public Long reduce(Long sum, Long value) {
            return sum + value;
        }

        @Override
        public Long merge(Long left, Long right) {
            return right;
        }

        @Override
        public Long finish(Long sum) {
            return sum;
        }

        @Override
        public Encoder<Long> bufferEncoder() {
            return Encoders.LONG();
        }

        @Override
        public Encoder<Long> outputEncoder() {
            return Encoders.LONG();
        }
    }
}
