package dev.rowsmith.engine.internal.connect;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Knows whether a server answers. Once it has not, it counts as lost for the rest of the run. */
final class Pulse {
    private static final long TICK_MILLIS = 100;

    private final Address address;
    private final Runnable ping;
    private final Duration timeout;
    private final ExecutorService background;
    private final Runnable onLoss;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean everAnswered;
    private volatile @Nullable String outage;

    Pulse(Address address, Runnable ping, Duration timeout, ExecutorService background, Runnable onLoss) {
        this.address = address;
        this.ping = ping;
        this.timeout = timeout;
        this.background = background;
        this.onLoss = onLoss;
    }

    /** A server that froze, or a network that drops packets, breaks no connection: only a ping can tell. */
    void keepChecking(Runnable onBeat) {
        background.execute(() -> {
            try {
                while (!stopped.await(1, TimeUnit.SECONDS) && check().isEmpty()) {
                    onBeat.run();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    void stop() {
        stopped.countDown();
    }

    void requireAlive() {
        Optional<String> problem = everAnswered ? Optional.ofNullable(outage) : check();
        if (problem.isPresent()) {
            throw new IllegalStateException(problem.get());
        }
    }

    Optional<String> check() {
        if (outage == null && stopped.getCount() > 0) {
            try {
                ask();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return Optional.ofNullable(outage);
    }

    // Time is counted in ticks and not read off the clock, so that a pause in a debugger does not use it up.
    private void ask() throws InterruptedException {
        Future<?> answer = background.submit(ping);
        boolean retried = false;
        for (long waited = 0; waited < timeout.toMillis() && outage == null; waited += TICK_MILLIS) {
            try {
                answer.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
                everAnswered = true;
                return;
            } catch (TimeoutException e) {
                // Still waiting.
            } catch (ExecutionException e) {
                if (retried) {
                    lose(describe(e));
                    return;
                }
                // gRPC reconnects for the next call, which tells a dropped connection from a lost server.
                retried = true;
                answer = background.submit(ping);
            }
        }
        lose("no answer within " + timeout.toSeconds() + " s (rowsmith.remote.timeout)");
    }

    private synchronized void lose(String reason) {
        if (outage == null) {
            outage = (everAnswered ? "Lost" : "Cannot use") + " the Spark Connect server at " + address + ": "
                    + address.redact(reason) + ". Check that it is running, and the address, token and TLS options in"
                    + " its URL.";
            onLoss.run();
        }
    }

    private static String describe(ExecutionException failure) {
        Throwable cause = failure.getCause();
        String message = String.valueOf(cause == null ? null : cause.getMessage());
        return message.lines().findFirst().orElse("").replaceFirst("^\\S*StatusRuntimeException: ", "");
    }
}
