package dev.rowsmith.benchmarks;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The small tests as spark-fast-tests advises, with one session for all. */
@WithoutRowsmith
class PeerSuite {
    private static final SparkSession SPARK = BareSession.start();

    @ParameterizedTest
    @MethodSource("dev.rowsmith.benchmarks.SmallTest#numbers")
    void test(int number) {
        SmallTest.run(number, data -> data.in(SPARK), (actual, expected) -> Peer.small(actual, expected.in(SPARK)));
    }
}
