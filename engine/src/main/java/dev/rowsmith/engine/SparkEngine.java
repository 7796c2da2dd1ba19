package dev.rowsmith.engine;

/** The kind of Spark that a test runs on. */
public enum SparkEngine {
    /** Spark Classic: the driver is in the test JVM. */
    CLASSIC("Classic"),
    /** Spark Connect: plans and rows cross a gRPC connection. */
    CONNECT("Connect");

    private final String label;

    SparkEngine(String label) {
        this.label = label;
    }

    /** Returns "Classic" or "Connect", the name that reports use. */
    @Override
    public String toString() {
        return label;
    }
}
