package dev.rowsmith.junit;

import dev.rowsmith.engine.internal.host.Host;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.IncompleteExecutionException;

/** Puts the engine into the failure itself, since Surefire shows the same name for a test on either engine. */
final class Failures {
    private static final Pattern CLOSED_PACKAGE = Pattern.compile(
            "(?:java\\.base does not (?:open |\"opens |export )|class is not accessible: class )([a-z]+(?:\\.[a-z]+)+)");

    private static final Pattern JUNIT4_ASSUMPTION =
            Pattern.compile("org\\.junit\\.(?:internal\\.)?AssumptionViolatedException");

    private Failures() {}

    static RuntimeException ofSetUp(Engine engine, Exception failure) {
        return failure instanceof EngineException labelled
                ? labelled
                : new EngineException(label(engine) + failure.getMessage(), failure);
    }

    static void raiseFaults(Scope scope) {
        List<String> faults = scope.takeFaults();
        if (!faults.isEmpty()) {
            throw new AssertionFailedError(label(scope.engine()) + String.join("\n\n", faults));
        }
    }

    /** Throws the failure as the report should show it: first what the guards or the server say, as the likely cause. */
    static RuntimeException raise(Scope scope, Throwable failure) {
        List<String> faults = scope.takeFaults();
        if (failure instanceof IncompleteExecutionException aborted) {
            return aborted;
        }
        // Jupiter honours JUnit 4's assumptions too, which need not be on the classpath.
        if (failure instanceof RuntimeException aborted
                && JUNIT4_ASSUMPTION.matcher(failure.getClass().getName()).matches()) {
            return aborted;
        }
        if (failure instanceof OutOfMemoryError fatal) {
            throw fatal;
        }
        String trace = trace(failure);
        Host host = scope.workspace().host();
        StringBuilder text = new StringBuilder(label(scope.engine()));
        faults.forEach(fault -> text.append(fault).append("\n\n"));
        host.explain(trace).ifPresent(reason -> text.append(reason).append("\n\n"));
        missingJvmOption(trace).ifPresent(advice -> text.append(advice).append("\n\n"));
        if (trace.contains("UNSUPPORTED_CONNECT_FEATURE")) {
            text.append(
                    "This code uses an API that only Classic has. ConnectRules lists each such use, with its rewrite.\n\n");
        }
        boolean verdict = failure instanceof AssertionError;
        text.append(verdict && failure.getMessage() != null ? failure.getMessage() : failure.toString());
        String message = host.redact(text.toString());

        // The original cannot be shown as the cause if it has the token somewhere.
        Optional<Throwable> cause =
                Optional.of(failure).filter(unused -> host.redact(trace).equals(trace));
        if (!verdict) {
            return withStackOf(failure, new EngineException(message, cause.orElse(null)));
        }
        if (cause.isPresent() && failure instanceof AssertionFailedError diff && diff.isExpectedDefined()) {
            throw withStackOf(
                    failure, new AssertionFailedError(message, diff.getExpected(), diff.getActual(), failure));
        }
        throw withStackOf(failure, new AssertionFailedError(message, cause.orElse(null)));
    }

    private static Optional<String> missingJvmOption(String trace) {
        return CLOSED_PACKAGE
                .matcher(trace)
                .results()
                .findFirst()
                .map(
                        match -> "Spark needs the JVM option --add-opens=java.base/" + match.group(1)
                                + "=ALL-UNNAMED here. Add it to Surefire's <argLine>, Gradle's jvmArgs or the IDE's VM options.");
    }

    private static String trace(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    private static <T extends Throwable> T withStackOf(Throwable original, T labelled) {
        labelled.setStackTrace(original.getStackTrace());
        return labelled;
    }

    private static String label(Engine engine) {
        return "[" + engine + "] ";
    }

    private static final class EngineException extends RuntimeException {
        EngineException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
