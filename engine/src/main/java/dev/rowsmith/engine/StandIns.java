package dev.rowsmith.engine;

import dev.rowsmith.engine.internal.clock.SessionTime;
import dev.rowsmith.engine.internal.driver.Driver;
import dev.rowsmith.engine.internal.files.RedirectedPaths;
import dev.rowsmith.engine.internal.files.Schemes;
import dev.rowsmith.engine.internal.hook.TestSession;
import dev.rowsmith.engine.internal.host.OpenSession;
import dev.rowsmith.engine.internal.settings.SetUpException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.util.SparkDateTimeUtils$;
import org.jspecify.annotations.Nullable;

/** A workspace's stand-ins for production's stores and for the wall clock. Neither is set up until a test asks. */
final class StandIns {
    private final String id = UUID.randomUUID().toString();
    private final Workspace workspace;
    private final OpenSession session;
    private final WorkspaceTime time = new WorkspaceTime();
    private volatile @Nullable RedirectedPaths paths;
    private boolean ownsPaths;
    private boolean timeIsAttached;

    StandIns(Workspace workspace, OpenSession session) {
        this.workspace = workspace;
        this.session = session;
    }

    synchronized TestFiles files() {
        if (paths == null) {
            requireDriver("TestFiles cannot redirect paths on a remote server, where they may be production's.");
            ownsPaths = true;
            redirect(new RedirectedPaths(id, () -> ofRunningTest().map(StandIns::filesId)));
        }
        return new TestFiles(
                Objects.requireNonNull(paths),
                spark -> spark instanceof TestSession owned && session.equals(owned.owner()));
    }

    synchronized TestClock clock() {
        if (time.now().isEmpty()) {
            // A stream's batch knows no unit below the millisecond.
            setTime(Instant.ofEpochMilli(System.currentTimeMillis()));
        }
        return new TestClock(
                time,
                () -> SparkDateTimeUtils$.MODULE$.getZoneId(
                        session.spark().conf().get("spark.sql.session.timeZone")));
    }

    Optional<Instant> now() {
        return time.now();
    }

    /** Null goes back to the wall clock. */
    synchronized void setTime(@Nullable Instant now) {
        if (now != null && !timeIsAttached) {
            requireDriver("A test's clock cannot change the time on a remote server.");
            SessionTime.fallBackOn(() -> ofRunningTest().flatMap(StandIns::now));
            workspace.onEachDriver(time::attachTo);
            timeIsAttached = true;
        }
        time.set(now);
    }

    /** Uses the files and the time of a workspace that outlives this one. */
    synchronized void borrowFrom(StandIns other) {
        setTime(other.now().orElse(null));
        other.paths().ifPresent(this::redirect);
    }

    Optional<RedirectedPaths> paths() {
        return Optional.ofNullable(paths);
    }

    /** Empty if no paths are redirected. */
    List<String> fingerprintOfFiles() {
        return paths().map(RedirectedPaths::fingerprint).orElse(List.of());
    }

    /** Tells the tasks of RDDs that the calling thread starts whose they are, until the returned action is run. */
    Runnable markThread() {
        SparkContext context = session.spark().sparkContext();
        String outer = context.getLocalProperty(RedirectedPaths.PROPERTY);
        context.setLocalProperty(RedirectedPaths.PROPERTY, filesId());
        return () -> context.setLocalProperty(RedirectedPaths.PROPERTY, outer);
    }

    /** For the warm server, once the sessions have ended. */
    synchronized void detachFrom(Driver server) {
        paths().filter(unused -> ownsPaths).ifPresent(own -> own.detachFrom(server));
    }

    synchronized void closeFiles() {
        paths().filter(unused -> ownsPaths).ifPresent(RedirectedPaths::close);
    }

    private void redirect(RedirectedPaths redirected) {
        paths = redirected;
        session.reserve(Schemes::configuresAStore);
        // A Connect session that the client has not changed would be handed on to the next test.
        session.prepareEach(spark -> spark.conf().set(RedirectedPaths.PROPERTY, redirected.id()));
        workspace.onEachDriver(redirected::attachTo);
        workspace.prepareForFiles();
    }

    private String filesId() {
        return paths().map(RedirectedPaths::id).orElse(id);
    }

    private void requireDriver(String refusal) {
        if (workspace.driver().isEmpty()) {
            throw new SetUpException(refusal + " Run this test on an embedded or warm engine.");
        }
    }

    private static Optional<StandIns> ofRunningTest() {
        return TestScope.running().map(test -> test.workspace().standIns());
    }
}
