package dev.rowsmith.examples.cluster;

import java.io.Serializable;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.expressions.Aggregator;

/** Adds up numbers within a partition, and combines the totals of partitions in a given way. */
final class Total extends Aggregator<Integer, Integer, Integer> {
    interface Merge extends Serializable {
        int of(int left, int right);
    }

    private final Merge merge;

    Total(Merge merge) {
        this.merge = merge;
    }

    @Override
    public Integer zero() {
        return 0;
    }

    @Override
    public Integer reduce(Integer total, Integer value) {
        return total + value;
    }

    @Override
    public Integer merge(Integer left, Integer right) {
        return merge.of(left, right);
    }

    @Override
    public Integer finish(Integer total) {
        return total;
    }

    @Override
    public Encoder<Integer> bufferEncoder() {
        return Encoders.INT();
    }

    @Override
    public Encoder<Integer> outputEncoder() {
        return Encoders.INT();
    }
}
