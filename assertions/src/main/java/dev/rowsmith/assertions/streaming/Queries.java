package dev.rowsmith.assertions.streaming;

import dev.rowsmith.assertions.streaming.spi.QueryControl;
import dev.rowsmith.assertions.streaming.spi.QueryControl.Status;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The queries of one {@link TestStream}: starts them, waits until they are at rest, and starts them again. */
final class Queries implements AutoCloseable {
    private static final long LONGEST_PAUSE_MILLIS = 50;

    private final QueryControl control;
    private final Supplier<Duration> timeout;
    private @Nullable StreamAction job;
    private @Nullable JobThread thread;
    private Set<UUID> ids = Set.of();
    private boolean ended;
    private boolean failed;
    private int batches;
    private long inputCount;

    Queries(QueryControl control, Supplier<Duration> timeout) {
        this.control = control;
        this.timeout = timeout;
    }

    /** Starts a query of Rowsmith's own, on the calling thread. */
    void startDirectly(Runnable start) {
        capture(start, "at its start");
    }

    void start(StreamAction first) {
        run(first, "at its start");
    }

    /** Stops the queries and runs the job again, or {@code upgrade} in its place. */
    void restart(Optional<StreamAction> upgrade) {
        StreamAction next = upgrade.orElse(requireJob("restart"));
        if (ids.isEmpty()) {
            throw new IllegalStateException("The query ended before this client saw it, so a restart cannot be checked"
                    + " against its checkpoint. Each batch that is sent runs the job again anyway.");
        }
        resume(next, "at its restart");
    }

    void replayLastBatch() {
        StreamAction again = requireJob("replayLastBatch");
        control.uncommitLastBatch();
        resume(again, "on the replayed batch");
    }

    void advanceTime(Duration duration) {
        control.advanceTime(duration);
        process("after time advanced by " + duration);
    }

    /** Returns whether any query found new input. */
    boolean send(Runnable writing) {
        batches++;
        long before = inputCount;
        writing.run();
        return process("on batch " + batches).inputCount() > before;
    }

    @Override
    public void close() {
        try (control) {
            stop();
        }
    }

    // A job with Trigger.AvailableNow ends when it has caught up, and a scheduler would run it again.
    private Status process(String when) {
        return ended && job != null ? resume(job, when) : awaitRest(when);
    }

    private Status resume(StreamAction next, String when) {
        Set<UUID> before = ids;
        stop();
        Status status = run(next, when);
        if (!ids.isEmpty() && !ids.containsAll(before)) {
            throw new AssertionError("The streaming query started from scratch " + when + ", so it reads all its input"
                    + " again. Give it the same checkpointLocation each time.");
        }
        return status;
    }

    private Status run(StreamAction next, String when) {
        job = next;
        return capture(() -> thread = new JobThread(next), when);
    }

    private Status capture(Runnable start, String when) {
        failed = false;
        control.beginCapture();
        try {
            start.run();
            Status status = awaitRest(when);
            if (!status.started()) {
                throw new IllegalStateException(
                        "The code started no streaming query in the session of this TestStream.");
            }
            ids = status.ids();
            return status;
        } finally {
            control.endCapture();
        }
    }

    private Status awaitRest(String when) {
        long start = System.nanoTime();
        control.wake();
        while (true) {
            boolean jobHasEnded = thread == null || thread.hasEnded();
            boolean jobIsWaiting = thread != null && !jobHasEnded && thread.isAwaitingTermination();
            if (!jobHasEnded && !jobIsWaiting) {
                control.wake();
            }
            Status status = control.poll();
            throwIfFailed(status, when);
            if (status.atRest() && (jobHasEnded || (jobIsWaiting && status.active()))) {
                ended = !status.active();
                inputCount = status.inputCount();
                return status;
            }
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(timeout.get()) > 0) {
                throw timedOut(when, !jobHasEnded && !jobIsWaiting);
            }
            pause(Math.min(LONGEST_PAUSE_MILLIS, 2 + waited.toMillis() / 50));
        }
    }

    private void throwIfFailed(Status status, String when) {
        if (status.failure().isPresent()) {
            failed = true;
            ids = status.ids();
            Throwable cause = status.failure().get();
            throw new AssertionError("The streaming query failed " + when + ": " + cause.getMessage(), cause);
        }
        throwIfJobFailed(when);
    }

    private void throwIfJobFailed(String when) {
        Optional<Throwable> failure = thread == null ? Optional.empty() : thread.takeFailure();
        if (failure.isPresent()) {
            throw new AssertionError(
                    "The code that runs the streaming query failed " + when + ": " + failure.get(), failure.get());
        }
    }

    private AssertionError timedOut(String when, boolean jobIsBusy) {
        failed = true;
        return new AssertionError("The streaming query did not come to rest " + when + " within "
                + timeout.get().toMillis() + " ms. "
                + (jobIsBusy
                        ? "The code that starts it has neither returned nor called awaitTermination()."
                        : "One with a source of its own that always has data never does.")
                + " For a slow one, call withTimeout(...).");
    }

    private void stop() {
        control.stopQueries();
        try {
            boolean jobHasEnded = thread == null || thread.join(timeout.get());
            // After a failure that the test has seen, the job's awaitTermination() only repeats it.
            if (!failed) {
                throwIfJobFailed("when the query was stopped");
                if (!jobHasEnded) {
                    throw new AssertionError("The code that runs the streaming query did not end when it was stopped.");
                }
            }
        } catch (InterruptedException e) {
            throw interrupted(e);
        } finally {
            thread = null;
        }
    }

    private StreamAction requireJob(String method) {
        if (job == null) {
            throw new IllegalStateException(method + " needs a query with a sink and a checkpoint of its own."
                    + " Start it with stream.start(() -> ...).");
        }
        return job;
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    private static IllegalStateException interrupted(InterruptedException e) {
        Thread.currentThread().interrupt();
        return new IllegalStateException("Interrupted while waiting for the streaming query", e);
    }
}
