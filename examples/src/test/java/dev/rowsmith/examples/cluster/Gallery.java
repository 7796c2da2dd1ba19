package dev.rowsmith.examples.cluster;

import static dev.rowsmith.assertions.FrameAssertions.assertThatFrame;
import static dev.rowsmith.factory.Frames.row;

import dev.rowsmith.assertions.FrameAssert;
import dev.rowsmith.factory.Frames;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The bugs of {@link Parcels}, each with its fix and with a plausible test that both pass on plain local Spark. */
public record Gallery(
        String blamed, UnaryOperator<Dataset<Row>> bug, UnaryOperator<Dataset<Row>> fix, Consumer<FrameAssert> check) {

    public static List<Gallery> all() {
        return List.of(
                new Gallery(
                        "dropDuplicates(parcel)",
                        Parcels::lastPlaceWrong,
                        Parcels::lastPlace,
                        result -> result.containsExactlyInAnyOrder(row("P1", "Kyiv"), row("P2", "Pune"))),
                new Gallery(
                        "first(place)",
                        Parcels::originWrong,
                        Parcels::origin,
                        result -> result.containsExactlyInAnyOrder(row("P1", "Oslo"), row("P2", "Pune"))),
                new Gallery(
                        "collect_list(place)",
                        Parcels::routeWrong,
                        Parcels::route,
                        result -> result.contains(row("P1", List.of("Oslo", "Lima", "Kyiv")))),
                new Gallery(
                        "limit(1)",
                        Parcels::oldestScanWrong,
                        Parcels::oldestScan,
                        result -> result.containsExactly(row(1))),
                new Gallery(
                        "orderBy(fee).limit(1)",
                        Parcels::dearestScanWrong,
                        Parcels::dearestScan,
                        result -> result.containsExactly(row(3))),
                new Gallery(
                        "lag(place)",
                        Parcels::cameFromWrong,
                        Parcels::cameFrom,
                        result -> result.contains(row(2, "Oslo"), row(3, "Lima"))),
                new Gallery(
                        "sum(fee)",
                        Parcels::feeSoFarWrong,
                        Parcels::feeSoFar,
                        result -> result.contains(row(1, 2), row(2, 5), row(3, 14))),
                new Gallery(
                        "groupBy(parcel)",
                        Parcels::invoiceWrong,
                        Parcels::invoice,
                        result -> result.containsExactly(row("P1", 14), row("P2", 9))),
                new Gallery(
                        "monotonically_increasing_id()",
                        Parcels::lineNumbersWrong,
                        Parcels::lineNumbers,
                        result -> result.contains(row(1), row(2))),
                new Gallery(
                        "mapPartitions",
                        Parcels::lineNumbersWrongToo,
                        Parcels::lineNumbers,
                        result -> result.containsExactlyInAnyOrder(row(1), row(2), row(3), row(4))),
                new Gallery(
                        "an Aggregator",
                        Parcels::dailyFeesWrong,
                        Parcels::dailyFees,
                        result -> result.contains(row("P1", 1, 5))));
    }

    public static Dataset<Row> scans() {
        return Frames.parse("id INT, parcel STRING, day INT, place STRING, fee INT", """
                | id | parcel | day | place | fee |
                | 1  | P1     | 1   | Oslo  | 2   |
                | 2  | P1     | 1   | Lima  | 3   |
                | 3  | P1     | 2   | Kyiv  | 9   |
                | 4  | P2     | 1   | Pune  | 9   |
                """);
    }

    /** The test, on the code with the bug. */
    public void testTheBug() {
        check.accept(assertThatFrame(bug.apply(scans())));
    }

    /** The same test, on the fixed code. */
    public void testTheFix() {
        check.accept(assertThatFrame(fix.apply(scans())));
    }

    @Override
    public String toString() {
        return blamed;
    }
}
