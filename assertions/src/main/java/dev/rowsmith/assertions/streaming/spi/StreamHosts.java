package dev.rowsmith.assertions.streaming.spi;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;

/** The {@link StreamHost} of each session that has one. */
public final class StreamHosts {
    private static final Map<SparkSession, StreamHost> HOSTS = new ConcurrentHashMap<>();

    private StreamHosts() {}

    /** Makes the host the session's until the returned action is run. */
    public static Runnable attach(SparkSession session, StreamHost host) {
        HOSTS.put(session, host);
        return () -> HOSTS.remove(session, host);
    }

    /** The session's own host, or else that of the active session, from which a test derives its others. */
    public static StreamHost of(SparkSession session) {
        return Optional.ofNullable(HOSTS.get(session))
                .or(() -> Optional.<SparkSession>ofNullable(
                                SparkSession.getActiveSession().getOrElse(() -> null))
                        .map(HOSTS::get))
                .orElseGet(() -> new StreamHost() {});
    }
}
