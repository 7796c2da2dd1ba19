package dev.rowsmith.engine.internal.guard;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The {@link Watch} of each running test, and which of them the calling thread belongs to. */
public final class Watches {
    private static final List<Watch> RUNNING = new CopyOnWriteArrayList<>();
    private static final ThreadLocal<@Nullable Watch> ON_THREAD = new ThreadLocal<>();
    // Only a hint, since a pooled thread outlives the test that happened to start it.
    private static final ThreadLocal<@Nullable Watch> STARTED_THREAD = new InheritableThreadLocal<>();
    private static final ThreadLocal<Boolean> SUSPENDED = ThreadLocal.withInitial(() -> false);

    private Watches() {}

    /** Runs the engine's own queries, which no guard is to see. */
    public static <T> T suspended(Supplier<T> work) {
        boolean outer = SUSPENDED.get();
        SUSPENDED.set(true);
        try {
            return work.get();
        } finally {
            SUSPENDED.set(outer);
        }
    }

    /** As {@link #suspended(Supplier)}, for work without a result. */
    public static void suspend(Runnable work) {
        suspended(() -> {
            work.run();
            return true;
        });
    }

    public static boolean areSuspended() {
        return SUSPENDED.get();
    }

    /**
     * The watches to which the calling thread's work in a session is attributed. In a parallel run, on a thread that is
     * not a test's own, those are the watches of the tests that own the session. The list is empty if no test is known.
     */
    public static List<Watch> responsibleFor(Predicate<SparkSession> session) {
        return onThisThread().or(Watches::runningAlone).map(List::of).orElseGet(() -> {
            List<Watch> owners =
                    RUNNING.stream().filter(watch -> watch.has(session)).toList();
            return owners.isEmpty() ? starterOfThread().stream().toList() : owners;
        });
    }

    /** The running watches of one engine. A fault that cannot be attributed to one test fails them all. */
    public static List<Watch> running(boolean onConnect) {
        return RUNNING.stream()
                .filter(watch -> watch.isOnConnect() == onConnect)
                .toList();
    }

    static Optional<Watch> onThisThread() {
        return Optional.ofNullable(ON_THREAD.get());
    }

    static Optional<Watch> ofRunningTest() {
        return onThisThread().or(Watches::runningAlone).or(Watches::starterOfThread);
    }

    /** Binds the watch to the calling thread until the returned action is run. Bindings nest. */
    static Runnable start(Watch watch) {
        Watch outer = ON_THREAD.get();
        Watch outerStarter = STARTED_THREAD.get();
        ON_THREAD.set(watch);
        STARTED_THREAD.set(watch);
        RUNNING.add(0, watch);
        return () -> {
            ON_THREAD.set(outer);
            STARTED_THREAD.set(outerStarter);
            RUNNING.remove(watch);
        };
    }

    // The newest watch counts: a test that timed out, or the test around a nested run, may not have ended yet.
    private static Optional<Watch> runningAlone() {
        return RUNNING.stream().findFirst().filter(Watch::runsAlone);
    }

    // A fork-join worker, such as JUnit's own, serves every test.
    private static Optional<Watch> starterOfThread() {
        return Optional.ofNullable(STARTED_THREAD.get())
                .filter(watch -> RUNNING.contains(watch) && !(Thread.currentThread() instanceof ForkJoinWorkerThread));
    }
}
