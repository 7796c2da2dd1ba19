package dev.rowsmith.thin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one sample class in a JVM of its own, as a user's build would, and prints each result. */
public final class Suite implements TestExecutionListener {
    static final String THIN = System.getProperty("java.class.path");

    static Jvm start(Path folder, Class<?> sample, Map<String, String> environment, String... flags) {
        List<String> all = new ArrayList<>(List.of(Jvm.OPEN_NIO));
        all.addAll(List.of(flags));
        return start(folder, sample, THIN, environment, all);
    }

    static Jvm start(
            Path folder, Class<?> sample, String classpath, Map<String, String> environment, List<String> flags) {
        List<String> arguments = new ArrayList<>(flags);
        arguments.addAll(List.of(Suite.class.getName(), sample.getName()));
        return Jvm.start(folder, classpath, environment, arguments);
    }

    /** The first line of each result. */
    static List<String> results(String output) {
        return output.lines()
                .filter(line -> line.startsWith("PASSED") || line.startsWith("FAILED"))
                .toList();
    }

    public static void main(String[] arguments) {
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(arguments[0]))
                                .build(),
                        new Suite());
        System.exit(0);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        result.getThrowable().ifPresent(failure -> {
            System.out.println("FAILED " + failure.getMessage());
            failure.printStackTrace(System.out);
        });
        if (test.isTest() && result.getThrowable().isEmpty()) {
            System.out.println("PASSED");
        }
    }
}
