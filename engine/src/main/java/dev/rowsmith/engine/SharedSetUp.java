package dev.rowsmith.engine;

import dev.rowsmith.engine.internal.host.OpenSession.Keep;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * For adapters: code that runs once before several tests, such as {@code @BeforeAll}. If that code used Spark, the
 * tests share its session, since a frame is of use in its own session only. Otherwise each test gets a new one.
 *
 * <p>The framework runs the code the first time, through {@link #scope()}. The engine repeats it through {@link Steps}.
 */
public final class SharedSetUp implements AutoCloseable {
    /** How to repeat a set-up. Each method runs the user's code through {@link TestScope#run}. */
    public interface Steps {
        /** Runs the set-up again, in a new scope. */
        void setUp(TestScope scope) throws Exception;

        /** Undoes the set-up. */
        void tearDown(TestScope scope) throws Exception;

        /** Whether the suite keeps this session in a field, which no guard would have seen. */
        default boolean holds(SparkSession session) {
            return false;
        }
    }

    private final RunResources run;
    private final TestOptions options;
    private final @Nullable SharedSetUp outer;
    private final @Nullable Steps steps;
    private SparkEngine engine;
    private @Nullable TestScope scope;
    private @Nullable Boolean usesSpark;
    private boolean skipped;
    private @Nullable Throwable failure;

    SharedSetUp(
            RunResources run,
            TestOptions options,
            SparkEngine engine,
            @Nullable SharedSetUp outer,
            @Nullable Steps steps) {
        this.run = run;
        this.options = options;
        this.engine = engine;
        this.outer = outer;
        this.steps = steps;
        skipped = options.whySkippedOn(engine).isPresent();
    }

    /** Opens a scope in the session of the nearest set-up that used Spark, or else in a new one. */
    static TestScope open(RunResources run, TestOptions options, SparkEngine engine, @Nullable SharedSetUp within) {
        try {
            return Optional.ofNullable(within)
                    .flatMap(SharedSetUp::shared)
                    // In a parallel run, the suite may have moved on to its other engine.
                    .filter(outer -> outer.isOn(engine))
                    .map(outer -> outer.shareWith(options))
                    .orElseGet(() -> TestScope.open(run, options, engine));
        } catch (Exception e) {
            throw FailureLabels.ofSetUp(engine, e);
        }
    }

    /** Whether to leave the set-up's code out, since none of its tests is going to run on this engine. */
    public synchronized boolean isSkipped() {
        return skipped;
    }

    /** The scope that the set-up's own code runs in. */
    public synchronized TestScope scope() {
        if (scope == null) {
            scope = open(run, options, engine, outer);
        }
        return scope;
    }

    /** Says that what has run so far never runs again, as static initialisers do not. What it seeded is then kept. */
    public synchronized void keepWhatRanSoFar() {
        if (scope().wasUsed()) {
            scope().workspace().keepAtLeast(Keep.SESSION_AND_TABLES);
        }
    }

    /**
     * Moves the suite to another engine. If the set-up used Spark, it is torn down and run again, as it would be in a
     * run of its own. A failure is kept for each test to throw, since some reports lose that of a suite.
     */
    public synchronized void switchTo(SparkEngine next) {
        try {
            if (!usesSpark() || next == engine || steps == null) {
                engine = next;
                return;
            }
            try (AutoCloseable unused = this) {
                steps.tearDown(scope());
            } finally {
                engine = next;
            }
            skipped = options.whySkippedOn(next).isPresent();
            if (!skipped) {
                steps.setUp(scope());
            }
        } catch (Exception | AssertionError e) {
            failure = e;
        }
    }

    /** Closes the set-up's scope, if it is open. */
    @Override
    public synchronized void close() {
        TestScope open = scope;
        scope = null;
        if (open != null) {
            open.close();
        }
    }

    private Optional<TestScope> shared() {
        return usesSpark() ? Optional.of(scope()) : Optional.ofNullable(outer).flatMap(SharedSetUp::shared);
    }

    /** To be asked only after the set-up has run. The first answer stands. */
    private synchronized boolean usesSpark() {
        if (failure != null) {
            throw FailureLabels.rethrow(failure);
        }
        if (usesSpark == null) {
            usesSpark = scope().wasUsed()
                    || (steps != null && steps.holds(scope().workspace().spark()));
            if (!usesSpark) {
                // While it is open, what one test adds to the catalog would stay for the next.
                close();
            }
        }
        return usesSpark;
    }
}
