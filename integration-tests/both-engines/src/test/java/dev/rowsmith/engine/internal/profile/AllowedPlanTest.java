package dev.rowsmith.engine.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.Engine;
import dev.rowsmith.junit.SkipClusterGuard;
import dev.rowsmith.junit.SparkTest;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SparkTest
@SkipClusterGuard(reason = "it looks at plans and runs none")
class AllowedPlanTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT id + 1 FROM range(4) WHERE id > 1                        | true",
                "SELECT count(*) FROM range(4) a JOIN range(4) b USING (id)      | true",
                "SELECT id FROM range(4) a JOIN range(4) b USING (id) ORDER BY 1 | true",
                "SELECT id FROM range(4) a JOIN range(4) b USING (id)            | false",
                "SELECT DISTINCT id % 2 FROM range(4)                            | false",
                "SELECT rank() OVER (PARTITION BY id % 2 ORDER BY id) FROM range(4) | false"
            })
    void whereNothingChecksTheOrderOfRowsItMustBeThatOfStockSpark(
            String sql, boolean allowed, SparkSession spark, Engine engine) {
        Assumptions.assumeTrue(engine == Engine.CLASSIC, "a Connect client has no plans");
        LogicalPlan plan = spark.sql(sql).queryExecution().optimizedPlan();

        assertThat(AllowedPlan.of(plan, true)).isPresent();
        assertThat(AllowedPlan.of(plan, false).isPresent()).isEqualTo(allowed);
    }
}
