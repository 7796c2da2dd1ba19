package dev.rowsmith.examples.cluster;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.max_by;
import static org.apache.spark.sql.functions.min_by;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udaf;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;

/**
 * Questions about the scans of parcels, each answered wrongly and then rightly. A scan has the columns {@code id},
 * {@code parcel}, {@code day}, {@code place} and {@code fee}.
 */
public final class Parcels {
    private Parcels() {}

    // snippet: gallery-last-place
    /** Bug: a shuffle undoes the sort, so any scan of the parcel may be kept. */
    public static Dataset<Row> lastPlaceWrong(Dataset<Row> scans) {
        return scans.orderBy(desc("id")).dropDuplicates("parcel").select("parcel", "place");
    }

    public static Dataset<Row> lastPlace(Dataset<Row> scans) {
        return scans.groupBy("parcel").agg(max_by(col("place"), col("id")).as("place"));
    }
    // end snippet

    /** Bug: {@code first} takes whichever row arrives first. */
    public static Dataset<Row> originWrong(Dataset<Row> scans) {
        return scans.groupBy("parcel").agg(first("place"));
    }

    public static Dataset<Row> origin(Dataset<Row> scans) {
        return scans.groupBy("parcel").agg(min_by(col("place"), col("id")));
    }

    /** Bug: the list is in the order in which its rows arrived. */
    public static Dataset<Row> routeWrong(Dataset<Row> scans) {
        return scans.groupBy("parcel").agg(collect_list("place"));
    }

    public static Dataset<Row> route(Dataset<Row> scans) {
        return scans.groupBy("parcel").agg(expr("sort_array(collect_list(struct(id, place))).place"));
    }

    /** Bug: without an order, {@code limit} keeps any rows. */
    public static Dataset<Row> oldestScanWrong(Dataset<Row> scans) {
        return scans.select("id").limit(1);
    }

    public static Dataset<Row> oldestScan(Dataset<Row> scans) {
        return scans.select("id").orderBy("id").limit(1);
    }

    /** Bug: two scans share the highest fee. */
    public static Dataset<Row> dearestScanWrong(Dataset<Row> scans) {
        return scans.orderBy(desc("fee")).limit(1).select("id");
    }

    public static Dataset<Row> dearestScan(Dataset<Row> scans) {
        return scans.orderBy(desc("fee"), col("id")).limit(1).select("id");
    }

    /** Bug: a parcel may be scanned twice on one day. */
    public static Dataset<Row> cameFromWrong(Dataset<Row> scans) {
        return scans.select(
                col("id"), lag("place", 1).over(Window.partitionBy("parcel").orderBy("day")));
    }

    public static Dataset<Row> cameFrom(Dataset<Row> scans) {
        return scans.select(
                col("id"), lag("place", 1).over(Window.partitionBy("parcel").orderBy("day", "id")));
    }

    /** Bug: a {@code ROWS} frame ends between two scans of one day. */
    public static Dataset<Row> feeSoFarWrong(Dataset<Row> scans) {
        return scans.selectExpr("id", "sum(fee) OVER (PARTITION BY parcel ORDER BY day ROWS UNBOUNDED PRECEDING)");
    }

    public static Dataset<Row> feeSoFar(Dataset<Row> scans) {
        return scans.selectExpr("id", "sum(fee) OVER (PARTITION BY parcel ORDER BY day, id ROWS UNBOUNDED PRECEDING)");
    }

    /** Bug: an aggregate does not keep the order of its input. */
    public static Dataset<Row> invoiceWrong(Dataset<Row> scans) {
        return scans.orderBy("parcel").groupBy("parcel").agg(sum("fee"));
    }

    public static Dataset<Row> invoice(Dataset<Row> scans) {
        return scans.groupBy("parcel").agg(sum("fee")).orderBy("parcel");
    }

    /** Bug: the ids jump at the start of each partition. */
    public static Dataset<Row> lineNumbersWrong(Dataset<Row> scans) {
        return scans.select(monotonically_increasing_id().plus(1));
    }

    /** Bug: the counter starts again in each partition. */
    public static Dataset<Row> lineNumbersWrongToo(Dataset<Row> scans) {
        MapPartitionsFunction<Row, Long> count = rows -> {
            List<Long> numbers = new ArrayList<>();
            rows.forEachRemaining(row -> numbers.add(numbers.size() + 1L));
            return numbers.iterator();
        };
        return scans.orderBy("id").mapPartitions(count, Encoders.LONG()).toDF();
    }

    public static Dataset<Row> lineNumbers(Dataset<Row> scans) {
        return scans.select(row_number().over(Window.orderBy("id")).cast("bigint"));
    }

    /** Bug: merging two partial totals keeps only one of them. */
    public static Dataset<Row> dailyFeesWrong(Dataset<Row> scans) {
        return scans.groupBy("parcel", "day")
                .agg(udaf(new Total(Math::max), Encoders.INT()).apply(col("fee")));
    }

    public static Dataset<Row> dailyFees(Dataset<Row> scans) {
        return scans.groupBy("parcel", "day")
                .agg(udaf(new Total(Integer::sum), Encoders.INT()).apply(col("fee")));
    }
}
