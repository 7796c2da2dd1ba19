package dev.rowsmith.engine.internal.guard;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the guards saw while one test, or the set-up of one class, was running. */
public final class Watch {
    // Not inheritable: a pooled thread outlives the test that happened to start it.
    private static final ThreadLocal<@Nullable Watch> ON_THREAD = new ThreadLocal<>();
    private static volatile @Nullable Watch onlyOneRunning;

    private final boolean onConnect;
    private final boolean runsAlone;
    private final boolean allowsStaleViews;
    private final Set<String> faults = new LinkedHashSet<>();
    private final Set<WireRisk> risks = new LinkedHashSet<>();
    private volatile boolean sawUse;

    /** {@code runsAlone} says that no other test runs at the same time, so any thread's work is this test's. */
    public Watch(boolean onConnect, boolean runsAlone, boolean allowsStaleViews) {
        this.onConnect = onConnect;
        this.runsAlone = runsAlone;
        this.allowsStaleViews = allowsStaleViews;
    }

    static Optional<Watch> onThisThread() {
        return Optional.ofNullable(ON_THREAD.get());
    }

    /** The watch of the test that the calling thread works for, be it the test's own thread or one it started. */
    public static Optional<Watch> ofRunningTest() {
        return onThisThread().or(() -> Optional.ofNullable(onlyOneRunning));
    }

    /** Tells the test on this thread, if any, that it sent a request to a Connect server. */
    public static void sawConnectRequest() {
        onThisThread().ifPresent(watch -> watch.sawUse(true));
    }

    /** Watches the calling thread until the returned action is run. */
    public Runnable start() {
        Watch outer = ON_THREAD.get();
        Watch outerOnlyOne = onlyOneRunning;
        ON_THREAD.set(this);
        onlyOneRunning = runsAlone ? this : null;
        return () -> {
            ON_THREAD.set(outer);
            // A test that timed out may end only now, while a later one is running.
            if (equals(onlyOneRunning)) {
                onlyOneRunning = outerOnlyOne;
            }
        };
    }

    /** Whether Spark was used at all. */
    public boolean sawUse() {
        return sawUse;
    }

    void sawUse(boolean ofConnect) {
        sawUse = true;
        if (ofConnect != onConnect) {
            fault(String.format(
                    Locale.ROOT, """
                    This test used a %s session, so it proves nothing about %s.
                    The session, or a frame of it, was made before the test's engine was chosen:
                    in a static or cached field, by another extension, or on a pooled thread, whose active session is not the test's.
                    Fix: take the session as a parameter, or assign it in a set-up method:
                        @BeforeEach void useEngine(SparkSession session) { spark = session; }\
                    """, ofConnect ? "Connect" : "Classic", onConnect ? "Connect" : "Classic"));
        }
    }

    public void sawStaleView(String view, boolean dropped) {
        if (!allowsStaleViews) {
            fault(String.format(
                    Locale.ROOT,
                    """
                    A frame was run after the temp view `%s` under it was %s.
                    Classic still reads the old rows; Connect looks the name up again and %s.
                    Fix: give each frame a view of its own with TempViews.register or TempViews.sql,
                    or run the frame before the view changes.\
                    """,
                    view,
                    dropped ? "dropped" : "replaced",
                    dropped ? "fails" : "reads the new rows"));
        }
    }

    synchronized void sawRisk(WireRisk risk) {
        risks.add(risk);
    }

    public synchronized List<WireRisk> risks() {
        return List.copyOf(risks);
    }

    /** Returns the faults seen since the last call. Each one fails the test. */
    public synchronized List<String> takeFaults() {
        List<String> taken = new ArrayList<>(faults);
        faults.clear();
        return taken;
    }

    private synchronized void fault(String message) {
        faults.add(message);
    }
}
