package dev.rowsmith.assertions.streaming;

import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's code that starts queries. It has a thread of its own, because a {@code main} waits for them to end. */
final class JobThread {
    private final Thread thread;
    private volatile @Nullable Throwable failure;

    JobThread(StreamAction job) {
        thread = new Thread(() -> run(job), "rowsmith-stream-job");
        thread.setDaemon(true);
        thread.start();
    }

    boolean hasEnded() {
        return !thread.isAlive();
    }

    boolean isAwaitingTermination() {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().startsWith("org.apache.spark.sql.")
                        && frame.getMethodName().matches("await(Any)?Termination"));
    }

    /** Returns what the job threw, once. */
    Optional<Throwable> takeFailure() {
        Optional<Throwable> taken = Optional.ofNullable(failure);
        taken.ifPresent(unused -> failure = null);
        return taken;
    }

    /** Waits for the job to notice that its queries have stopped. Returns false, and interrupts it, if it does not. */
    boolean join(Duration timeout) throws InterruptedException {
        thread.join(Math.max(1, timeout.toMillis()));
        boolean ended = hasEnded();
        thread.interrupt();
        return ended;
    }

    private void run(StreamAction job) {
        try {
            job.run();
        } catch (Throwable e) {
            failure = e;
        }
    }
}
