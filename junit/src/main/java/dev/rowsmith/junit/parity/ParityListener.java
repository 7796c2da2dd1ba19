package dev.rowsmith.junit.parity;

import dev.rowsmith.engine.internal.host.SparkVersions;
import dev.rowsmith.engine.internal.settings.Settings;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.junit.platform.launcher.TestPlan;

/** Writes the parity report when a test JVM is done. JUnit finds this class by itself. */
public final class ParityListener implements LauncherSessionListener {
    private final Map<LauncherSession, Recorder> recorders = new ConcurrentHashMap<>();

    /** For JUnit's service loader. */
    public ParityListener() {}

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        Recorder recorder = new Recorder();
        recorders.put(session, recorder);
        session.getLauncher().registerTestExecutionListeners(recorder);
    }

    @Override
    public void launcherSessionClosed(LauncherSession session) {
        Recorder recorder = recorders.remove(session);
        // Jackson comes with Spark. Without Spark there is nothing to report, and the tests have said what to add.
        if (recorder != null && getClass().getResource("/com/fasterxml/jackson/databind/ObjectMapper.class") != null) {
            recorder.plan().ifPresent(plan -> write(plan, recorder));
        }
    }

    private static void write(TestPlan plan, Recorder recorder) {
        Settings settings = Settings.of(plan.getConfigurationParameters()::get);
        ReportFolder folder = new ReportFolder(settings.reportsDirectory());
        String run = settings.get("rowsmith.parity.run").orElseGet(ParityListener::thisBuild);
        // A run that met no Spark test still has to replace an earlier report, or that would pass for its own.
        if (!recorder.results().isEmpty() || folder.hasReport()) {
            folder.add(new RunRecord(
                    RunRecord.FORMAT,
                    run,
                    Instant.now().toString(),
                    recorder.results().isEmpty() ? Map.of() : versions(),
                    recorder.results(),
                    recorder.markers()));
        }
    }

    /** Surefire's forks have in common the Maven process that started them. Any other JVM is a build of its own. */
    private static String thisBuild() {
        ProcessHandle self = ProcessHandle.current();
        boolean forked = System.getProperty("sun.java.command", "").matches("(?s).*(surefirebooter|ForkedBooter).*");
        ProcessHandle build = Stream.iterate(
                        self.parent(), Optional::isPresent, each -> each.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .filter(parent -> forked && parent.info().command().orElse("").matches(".*java(w?\\.exe)?"))
                .findFirst()
                .orElse(self);
        return build.pid() + "@"
                + build.info().startInstant().map(Instant::toString).orElse("");
    }

    private static Map<String, String> versions() {
        Map<String, String> versions = new TreeMap<>(SparkVersions.seen());
        versions.put("Java", Runtime.version().toString());
        Map.of("JUnit", Test.class, "Rowsmith", ParityListener.class)
                .forEach((name, type) -> Optional.ofNullable(type.getPackage().getImplementationVersion())
                        .ifPresent(version -> versions.put(name, version)));
        return versions;
    }
}
