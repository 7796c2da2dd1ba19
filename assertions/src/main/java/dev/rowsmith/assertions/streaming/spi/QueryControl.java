package dev.rowsmith.assertions.streaming.spi;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Runs the streaming queries of one {@code TestStream}. No method waits for a batch: the caller polls, with a timeout.
 */
public interface QueryControl extends AutoCloseable {
    /** Forgets the earlier queries, and takes over those that the session starts until {@link #endCapture}. */
    void beginCapture();

    void endCapture();

    /** Signals that there may be new input. The queries are not idle again until they have looked for it. */
    void wake();

    /** Lets the queries run their next trigger unless they are idle, and returns their state. */
    Status poll();

    void stopQueries();

    /** Moves processing time on, or throws if that cannot be done here. */
    void advanceTime(Duration duration);

    /** Stops the queries and makes their next start run the last batch again, or throws if that cannot be done here. */
    void uncommitLastBatch();

    @Override
    void close();

    /**
     * The state of the queries.
     *
     * @param ids the ids of the queries, which a checkpoint keeps across restarts; it may lack those that ended at once
     * @param started whether any query was started
     * @param active whether any is still running
     * @param atRest whether they have processed all input since {@link #wake}
     * @param inputCount a number that is greater once they have read new input
     */
    record Status(
            Set<UUID> ids,
            boolean started,
            boolean active,
            boolean atRest,
            long inputCount,
            Optional<Throwable> failure) {}
}
