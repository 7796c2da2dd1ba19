package dev.rowsmith.engine;

import dev.rowsmith.assertions.CheckObserver;
import dev.rowsmith.engine.internal.guard.Watch;
import dev.rowsmith.engine.internal.host.BuilderRedirect;
import dev.rowsmith.engine.internal.host.Host;
import dev.rowsmith.engine.internal.host.OpenSession.Keep;
import dev.rowsmith.engine.internal.rerun.SessionPlans;
import dev.rowsmith.engine.internal.settings.SetUpException;
import dev.rowsmith.factory.TempViews;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * One test, or the set-up of one suite, on one engine: its session, its views and tables, and what the guards saw of
 * it. Closing it removes what the test made, and throws if a guard objects.
 */
public final class TestScope implements AutoCloseable {
    private static final Map<Watch, TestScope> OPEN = new ConcurrentHashMap<>();

    private final RunResources run;
    private final TestOptions options;
    private final SparkEngine engine;
    private final Workspace workspace;
    private final boolean ownsWorkspace;
    private final FailureLabels labels;
    private final Watch watch;
    private final Observation observation;
    private final long framesAtStart;
    private volatile boolean handedOut;
    private @Nullable TempViews views;

    private TestScope(
            RunResources run, TestOptions options, SparkEngine engine, Workspace workspace, boolean ownsWorkspace) {
        this.run = run;
        this.options = options;
        this.engine = engine;
        this.workspace = workspace;
        this.ownsWorkspace = ownsWorkspace;
        labels = new FailureLabels(run.framework(), engine, workspace.host());
        observation = new Observation(run, options, workspace);
        framesAtStart = workspace.frameCounter();
        watch = new Watch(engine == SparkEngine.CONNECT, !run.framework().runsInParallel(), options.allowsStaleViews());
        OPEN.put(watch, this);
        CheckObserver.install(() -> running().map(TestScope::observation));
        if (workspace.host().place() == Host.Place.EMBEDDED) {
            SessionPlans.fallBackOn(
                    () -> running().map(test -> test.observation.rewrites().local()));
        }
        BuilderRedirect.install(
                () -> running().map(TestScope::sessionThatMayBeCached),
                () -> running()
                        .filter(test -> !test.run.framework().runsInParallel())
                        .isPresent());
    }

    /** Opens a scope with a session of its own. */
    static TestScope open(RunResources run, TestOptions options, SparkEngine engine) {
        Workspace workspace = Workspace.open(run.host(engine, options), run.schemas());
        try {
            return new TestScope(run, options, engine, workspace, true);
        } catch (Throwable e) {
            workspace.close();
            throw e;
        }
    }

    /** The scope of the test that the calling thread works for. */
    static Optional<TestScope> running() {
        return Watch.ofRunningTest().map(OPEN::get);
    }

    /** The test's session. While the test runs it is the active one, and what {@code getOrCreate()} returns. */
    public SparkSession spark() {
        handedOut = true;
        return workspace.spark();
    }

    /** The engine that the test is on. A set-up that asks for it depends on it, and runs again for the next one. */
    public SparkEngine engine() {
        handedOut = true;
        return engine;
    }

    /** Views with unique names, dropped after the test. */
    public synchronized TempViews views() {
        if (views == null) {
            views = TempViews.of(spark());
        }
        return views;
    }

    /** Real tables, dropped after the test. The first call makes the test's own schema the current one. */
    public TestCatalog tables() {
        handedOut = true;
        return workspace.tables();
    }

    /**
     * For adapters: runs a part of the test on the calling thread. It fails if a guard objects, and any failure names
     * the engine.
     */
    public void run(TestBody part) {
        try (Binding unused = bind()) {
            part.run(this);
        } catch (Throwable failure) {
            throw FailureLabels.rethrow(labels.of(failure, watch.takeFaults()));
        }
        throwIfAGuardObjects();
    }

    /** For adapters: makes the session the calling thread's active one, and what the thread does this test's doing. */
    public Binding bind() {
        SparkSession outer = SparkSession.getActiveSession().getOrElse(() -> null);
        SparkSession.setActiveSession(workspace.spark());
        Runnable stopWatching;
        try {
            stopWatching = watch.start();
        } catch (RuntimeException e) {
            SparkSession.setActiveSession(outer);
            throw e;
        }
        return () -> {
            stopWatching.run();
            SparkSession.setActiveSession(outer);
        };
    }

    /** Ends the test. Closing it again does nothing. */
    @Override
    public synchronized void close() {
        if (OPEN.remove(watch) == null) {
            return;
        }
        if (engine == SparkEngine.CLASSIC) {
            run.wireReport().add(options.name(), watch.risks());
        }
        try {
            observation.end(wasUsed());
        } finally {
            if (ownsWorkspace) {
                // The views go with the session.
                workspace.close();
            } else if (views != null) {
                views.close();
            }
        }
        throwIfAGuardObjects();
    }

    /** Opens a scope for one test that works in this scope's session. */
    TestScope shareWith(TestOptions test) {
        if (!run.host(engine, test).equals(workspace.host())) {
            throw new SetUpException("The conf of a nested class cannot apply, because its tests share the"
                    + " session that the outer class set up. Move it to the outer class.");
        }
        return new TestScope(run, test, engine, workspace, false);
    }

    /** Opens a scope for this test with a new session on any engine. A stale view is what comparing them looks for. */
    TestScope openOn(SparkEngine other) {
        return open(run, options.allowStaleViews().varied(Variation.NONE), other);
    }

    Workspace workspace() {
        return workspace;
    }

    TestOptions options() {
        return options;
    }

    /** The engine, without counting as a use of it. */
    SparkEngine kind() {
        return engine;
    }

    Observation observation() {
        return observation;
    }

    boolean hasOwnSession() {
        return ownsWorkspace;
    }

    /** Fails the test for what a rerun showed. */
    void fail(String message, Throwable inRerun) {
        throw FailureLabels.rethrow(labels.ofRerun(message, inRerun));
    }

    boolean wasUsed() {
        return handedOut || watch.sawUse() || workspace.frameCounter() != framesAtStart;
    }

    private void throwIfAGuardObjects() {
        List<String> faults = watch.takeFaults();
        if (!faults.isEmpty()) {
            throw FailureLabels.rethrow(labels.ofFaults(faults));
        }
    }

    // Old suites keep what getOrCreate() returned for the rest of the run.
    private SparkSession sessionThatMayBeCached() {
        workspace.keepAtLeast(Keep.SESSION);
        return spark();
    }

    /** Undoes {@link #bind}. */
    public interface Binding extends AutoCloseable {
        @Override
        void close();
    }
}
