package dev.rowsmith.junit.cluster;

import static dev.rowsmith.junit.cluster.Sales.lines;
import static dev.rowsmith.junit.cluster.Sales.sales;
import static org.apache.spark.sql.functions.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.SparkTest;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wherever an arbitrary operator sits in a plan, the rewritten plan still runs and gives as many rows. */
@SparkTest
class RewrittenPlansTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2 | WITH t AS (SELECT shop, first(item) i FROM sales GROUP BY shop) SELECT * FROM t a JOIN t b USING (shop)
            4 | SELECT (SELECT first(item) FROM sales b WHERE b.shop = a.shop) FROM sales a
            4 | SELECT (SELECT item FROM sales b WHERE b.shop = a.shop ORDER BY day LIMIT 1) FROM sales a
            4 | SELECT * FROM sales a, LATERAL (SELECT item FROM sales b WHERE b.shop = a.shop LIMIT 1)
            4 | SELECT * FROM sales a WHERE EXISTS (SELECT 1 FROM sales b WHERE b.shop = a.shop LIMIT 1)
            4 | SELECT * FROM sales WHERE day IN (SELECT day FROM sales ORDER BY day LIMIT 4) ORDER BY shop
            3 | WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT DISTINCT i + 1 FROM n JOIN sales ON day = 2 WHERE i < 3) SELECT * FROM n
            3 | WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT * FROM n LIMIT 3
            6 | SELECT shop, day, collect_set(item), count(DISTINCT price) FROM sales GROUP BY ROLLUP (shop, day)
            2 | SELECT * FROM (SELECT shop, day, item FROM sales) PIVOT (first(item) FOR day IN (1, 2))
            2 | SELECT shop, first(map(item, day)), first(parse_json('1')) FROM sales GROUP BY shop
            2 | SELECT shop, listagg(item) WITHIN GROUP (ORDER BY day), mode(day) FROM sales GROUP BY shop
            4 | SELECT collect_set(item) OVER (PARTITION BY shop), ntile(2) OVER (ORDER BY day) FROM sales
            1 | SELECT * FROM (SELECT /*+ BROADCAST(b) */ a.item FROM sales a JOIN sales b USING (day)) LIMIT 1 OFFSET 2
            2 | SELECT shop FROM sales UNION SELECT shop FROM sales EXCEPT ALL SELECT item FROM sales
            2 | SELECT first(item) FROM sales GROUP BY shop HAVING last(day) > 0
            """)
    void inSql(int rows, String query, SparkSession spark) {
        sales().createOrReplaceTempView("sales");

        assertThat(spark.sql(query).collectAsList()).hasSize(rows);
    }

    @Test
    void inTheDataFrameApi() {
        Dataset<Row> latest = sales().dropDuplicates("shop");

        assertThat(lines(latest.as("a").join(latest.as("b"), "shop"))).hasSize(2);
        assertThat(lines(latest.localCheckpoint())).hasSize(2);
        assertThat(lines(latest.observe("seen", count("*")))).hasSize(2);
        assertThat(lines(latest.summary("count"))).hasSize(1);
        assertThat(lines(latest.groupBy("shop").pivot("day", List.of(1, 2)).count()))
                .hasSize(2);
        assertThat(latest.toJSON().collectAsList()).hasSize(2);
        assertThat(latest.toLocalIterator()).toIterable().hasSize(2);
        assertThat(latest.cache().count()).isEqualTo(2);
        assertThat(latest.storageLevel().useMemory()).isTrue();
        assertThat(latest.unpersist().storageLevel().useMemory()).isFalse();
    }
}
