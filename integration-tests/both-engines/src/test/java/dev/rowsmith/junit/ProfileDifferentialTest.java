package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The profile against Spark's own plans, on generated queries. {@code -Dprofile.queries=2000} tries more of them. */
@Isolated
class ProfileDifferentialTest {
    private static final int QUERIES = Integer.getInteger("profile.queries", 24);

    @SparkTest
    static class Generated {
        @Test
        void agree(SparkSession spark, Engine engine) {
            long first = engine == Engine.CLASSIC ? 0 : QUERIES;
            long answered = LongStream.range(first, first + QUERIES)
                    .filter(seed -> {
                        String sql = RandomQuery.of(seed);
                        Differential result = Differential.of(spark, () -> spark.sql(sql), isSorted(sql));
                        assertThat(result.onProfile())
                                .as("seed %d: %s", seed, sql)
                                .isEqualTo(result.onStock());
                        return result.answered();
                    })
                    .count();

            System.out.println(engine + ": the profile answered " + answered + " of " + QUERIES + " queries");
            assertThat(answered).as("queries that the profile answered").isGreaterThan(QUERIES / 4);
        }

        private static boolean isSorted(String sql) {
            return sql.matches(".* ORDER BY [^)]*");
        }
    }

    @Test
    void theProfileGivesTheValuesAndErrorsOfStockSpark() {
        Outcome.of(Map.of("rowsmith.profile", "small"), Generated.class).assertAllPassed(2);
    }
}
