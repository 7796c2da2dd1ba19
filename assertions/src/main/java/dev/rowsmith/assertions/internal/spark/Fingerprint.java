package dev.rowsmith.assertions.internal.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.rowsmith.assertions.internal.rule.Encoding;
import dev.rowsmith.values.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * An order-independent checksum of a frame. Rows are hashed into buckets, and each bucket keeps their count and the
 * sums of their 128-bit hashes. It takes one scan, and only the totals are shuffled. If two fingerprints differ, only
 * the rows of the differing buckets need a closer look.
 */
public record Fingerprint(Map<Long, List<Long>> buckets) {
    private static final int BUCKETS = 4096;

    /**
     * Takes a fingerprint.
     *
     * @param hashes the lanes to sum; the first one also picks the bucket
     */
    public static Fingerprint of(Dataset<?> frame, List<Column> hashes) {
        Column[] named = IntStream.range(0, hashes.size())
                .mapToObj(i -> hashes.get(i).as(Names.positional(i)))
                .toArray(Column[]::new);
        Column[] totals = Stream.concat(
                        Stream.of(functions.count(lit(1))),
                        IntStream.range(0, hashes.size()).boxed().flatMap(i -> sums(col(Names.positional(i)))))
                .toArray(Column[]::new);
        Dataset<Row> hashed = frame.select(named).withColumn("bucket", bucket(col(Names.positional(0))));
        Map<Long, List<Long>> buckets = new HashMap<>();
        for (Row row : Groups.aggregate(hashed, List.of("bucket"), totals).collectAsList()) {
            buckets.put(
                    row.getLong(0),
                    IntStream.range(1, row.length()).mapToObj(row::getLong).toList());
        }
        return new Fingerprint(buckets);
    }

    /** Sums the high and the low 32 bits separately, so that no sum overflows and no bit is lost. */
    public static Stream<Column> sums(Column hash) {
        return Stream.of(
                functions.sum(functions.shiftright(hash, Integer.SIZE)),
                functions.sum(hash.bitwiseAND(0xFFFFFFFFL).minus(1L << 31)));
    }

    public static Column bucket(Column firstHash) {
        return firstHash.bitwiseAND(BUCKETS - 1L);
    }

    /** The fingerprint of the first 128 bits alone. */
    public Fingerprint firstLanes() {
        Map<Long, List<Long>> first = new HashMap<>();
        buckets.forEach((bucket, totals) -> first.put(bucket, totals.subList(0, 1 + 2 * Encoding.LANES)));
        return new Fingerprint(first);
    }

    public List<Long> differingBuckets(Fingerprint other) {
        return Stream.concat(buckets.keySet().stream(), other.buckets.keySet().stream())
                .distinct()
                .filter(bucket -> !Objects.equals(buckets.get(bucket), other.buckets.get(bucket)))
                .toList();
    }

    public long rows() {
        return rows(buckets.keySet());
    }

    public long rows(Collection<Long> some) {
        return some.stream()
                .map(buckets::get)
                .filter(Objects::nonNull)
                .mapToLong(totals -> totals.get(0))
                .sum();
    }
}
