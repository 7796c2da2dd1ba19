package dev.rowsmith.junit;

import dev.rowsmith.engine.internal.guard.Watch;
import dev.rowsmith.engine.internal.host.BuilderRedirect;
import dev.rowsmith.engine.internal.host.OpenSession.Keep;
import dev.rowsmith.factory.TempViews;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One test, or the set-up of one class, on one engine: its session, its views and what the guards saw of it. */
final class Scope implements AutoCloseable {
    private static final Map<Watch, Scope> OPEN = new ConcurrentHashMap<>();

    private final ExtensionContext context;
    private final Engine engine;
    private final Workspace workspace;
    private final boolean ownsWorkspace;
    private final Watch watch;
    private final long framesAtStart;
    private volatile boolean handedOut;
    private @Nullable TempViews views;

    private Scope(ExtensionContext context, Engine engine, Workspace workspace, boolean ownsWorkspace) {
        this.context = context;
        this.engine = engine;
        this.workspace = workspace;
        this.ownsWorkspace = ownsWorkspace;
        framesAtStart = workspace.frameCounter();
        watch = new Watch(
                engine == Engine.CONNECT,
                !Run.of(context).isParallel(),
                Scopes.isAnnotated(context, AllowStaleViews.class));
        OPEN.put(watch, this);
        BuilderRedirect.install(() -> running().map(Scope::sessionThatMayBeCached));
    }

    static Scope open(ExtensionContext context, Engine engine) {
        Run run = Run.of(context);
        return new Scope(context, engine, Workspace.open(run.host(engine, context), run.schemas()), true);
    }

    /** Calls the function with a new session on the given engine, whichever engine the running test is on. */
    static <T extends @Nullable Object> T callOn(Engine engine, Function<SparkSession, T> function) {
        Scope test = running()
                .orElseThrow(() -> new IllegalStateException(
                        "No Spark engine is set up on this thread. Annotate the test class with @SparkTest."));
        try (Scope scope = open(test.context, engine);
                Binding unused = scope.bind()) {
            return function.apply(scope.session());
        }
    }

    private static Optional<Scope> running() {
        return Watch.ofRunningTest().map(OPEN::get);
    }

    /** A scope for one test that works in this scope's session. */
    Scope shareWith(ExtensionContext test) {
        if (!Run.of(test).host(engine, test).equals(workspace.host())) {
            throw new ExtensionConfigurationException(
                    "The conf of a nested class cannot apply, because its tests share the"
                            + " session that the outer class set up. Move it to the outer class.");
        }
        return new Scope(test, engine, workspace, false);
    }

    /** Makes the session the calling thread's active one, and what the thread does this scope's doing. */
    Binding bind() {
        SparkSession outer = SparkSession.getActiveSession().getOrElse(() -> null);
        SparkSession.setActiveSession(workspace.spark());
        Runnable stopWatching = watch.start();
        return () -> {
            stopWatching.run();
            SparkSession.setActiveSession(outer);
        };
    }

    Engine engine() {
        return engine;
    }

    /** A set-up that asks for the engine depends on it, and has to run again for the next one. */
    Engine handOutEngine() {
        handedOut = true;
        return engine;
    }

    Workspace workspace() {
        return workspace;
    }

    SparkSession session() {
        handedOut = true;
        return workspace.spark();
    }

    synchronized TempViews views() {
        if (views == null) {
            views = TempViews.of(session());
        }
        return views;
    }

    TestTables tables() {
        handedOut = true;
        return workspace.tables();
    }

    boolean wasUsed() {
        return handedOut || watch.sawUse() || workspace.frameCounter() != framesAtStart;
    }

    List<String> takeFaults() {
        return watch.takeFaults();
    }

    @Override
    public synchronized void close() {
        OPEN.remove(watch);
        if (engine == Engine.CLASSIC) {
            String method =
                    context.getTestMethod().map(test -> "#" + test.getName()).orElse("");
            Run.of(context).wireReport().add(context.getRequiredTestClass().getName() + method, watch.risks());
        }
        if (ownsWorkspace) {
            // The views go with the session.
            workspace.close();
        } else if (views != null) {
            views.close();
        }
    }

    // Old suites keep what getOrCreate() returned for the rest of the run.
    private SparkSession sessionThatMayBeCached() {
        workspace.keepAtLeast(Keep.SESSION);
        return session();
    }

    /** Undoes {@link #bind}. */
    interface Binding extends AutoCloseable {
        @Override
        void close();
    }
}
