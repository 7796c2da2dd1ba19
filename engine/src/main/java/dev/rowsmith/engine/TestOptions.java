package dev.rowsmith.engine;

import dev.rowsmith.engine.internal.settings.SetUpException;
import dev.rowsmith.engine.internal.settings.SparkSettings;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * A test's name and what it asks of the engine. It is immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * run.test(TestOptions.named("reads Paris time").conf("spark.sql.session.timeZone=Europe/Paris"), test -> ...);
 * }</pre>
 */
@CheckReturnValue
public final class TestOptions {
    private String name;
    private SparkSettings conf = new SparkSettings(Map.of(), false);
    private boolean allowsStaleViews;
    private List<ClassicOnlyExcuse> excuses = List.of();
    private @Nullable Class<?> testClass;
    private @Nullable String clusterGuardExcuse;
    private List<String> timeZones = List.of();
    private @Nullable Instant now;
    private @Nullable Variation variation;

    private TestOptions(String name) {
        this.name = Objects.requireNonNull(name, "name");
    }

    /** Starts the options of a test, or of a suite's set-up. Reports show this name. */
    public static TestOptions named(String name) {
        return new TestOptions(name);
    }

    /** The same options under another name, as a test takes them from its suite. */
    public TestOptions renamed(String name) {
        TestOptions copy = new TestOptions(name);
        copy.conf = conf;
        copy.allowsStaleViews = allowsStaleViews;
        copy.excuses = excuses;
        copy.testClass = testClass;
        copy.clusterGuardExcuse = clusterGuardExcuse;
        copy.timeZones = timeZones;
        copy.now = now;
        copy.variation = variation;
        return copy;
    }

    /** Adds Spark settings, each as {@code key=value}. They win over earlier ones and over the run's file. */
    public TestOptions conf(String... pairs) {
        return changed(copy -> copy.conf = conf.with(List.of(pairs), name));
    }

    /**
     * Stops the test's {@link TestClock} at an instant.
     *
     * @param instant with its offset, as in {@code 2024-03-02T08:00:00Z} or {@code 2024-03-02T09:00+01:00}
     */
    public TestOptions now(String instant) {
        try {
            Instant parsed =
                    TestClock.requireInRange(ZonedDateTime.parse(instant).toInstant());
            return changed(copy -> copy.now = parsed);
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new SetUpException(
                    "now is \"" + instant + "\" on " + name + ", which is not an instant that Spark has. Write the"
                            + " date, the time and the offset, as in 2024-03-02T08:00:00Z.",
                    e);
        }
    }

    /** Lets the test run a frame after a temp view under it was replaced or dropped. */
    public TestOptions allowStaleViews() {
        return changed(copy -> copy.allowsStaleViews = true);
    }

    /**
     * Skips the test on Connect until a date, and fails it there afterwards.
     *
     * @param until the last day of the skip, as {@code yyyy-MM-dd} in UTC
     */
    public TestOptions classicOnly(String reason, String until) {
        ClassicOnlyExcuse excuse = new ClassicOnlyExcuse(reason, until);
        return changed(copy -> copy.excuses =
                Stream.concat(Stream.of(excuse), excuses.stream()).toList());
    }

    /** Lets the test depend on what Spark does not promise on a cluster. The cluster report shows the reason. */
    public TestOptions skipClusterGuard(String reason) {
        if (reason.isBlank()) {
            throw new SetUpException("Skipping the cluster guard needs a reason");
        }
        return changed(copy -> copy.clusterGuardExcuse = reason);
    }

    /** Once the test has passed, runs it again with each of these as the session's time zone. */
    public TestOptions alsoInTimeZones(String... zones) {
        for (String zone : zones) {
            try {
                ZoneId unused = ZoneId.of(zone);
            } catch (DateTimeException e) {
                throw new SetUpException(
                        "\"" + zone + "\" is not a time zone. Use an id such as Asia/Tokyo or +05:30.", e);
            }
        }
        return changed(copy -> copy.timeZones =
                Stream.concat(timeZones.stream(), Stream.of(zones)).distinct().toList());
    }

    /** For adapters: names the class that holds the test's own code. By default it is the class of the test's body. */
    public TestOptions declaredIn(Class<?> type) {
        return changed(copy -> copy.testClass = type);
    }

    /** The name that reports show. */
    public String name() {
        return name;
    }

    /** Says why the test is skipped on the engine, if it is. One expired excuse ends the skip, whatever the others say. */
    public Optional<String> whySkippedOn(SparkEngine engine) {
        return excuses.stream()
                .findFirst()
                .filter(excuse ->
                        engine == SparkEngine.CONNECT && whyFailedOn(engine).isEmpty())
                .map(ClassicOnlyExcuse::whySkipped);
    }

    /** Says why the test fails on the engine without being run: its {@link #classicOnly} date has passed. */
    public Optional<String> whyFailedOn(SparkEngine engine) {
        return excuses.stream()
                .filter(excuse -> engine == SparkEngine.CONNECT && excuse.hasExpired())
                .findFirst()
                .map(ClassicOnlyExcuse::whyFailed);
    }

    SparkSettings over(SparkSettings ofRun) {
        Map<String, String> merged = new TreeMap<>(ofRun.values());
        merged.putAll(conf.values());
        variation().map(Variation::settings).ifPresent(merged::putAll);
        return new SparkSettings(merged, ofRun.stock());
    }

    Optional<Instant> now() {
        return Optional.ofNullable(now);
    }

    boolean allowsStaleViews() {
        return allowsStaleViews;
    }

    List<ClassicOnlyExcuse> excuses() {
        return excuses;
    }

    Optional<Class<?>> testClass() {
        return Optional.ofNullable(testClass);
    }

    Optional<String> clusterGuardExcuse() {
        return Optional.ofNullable(clusterGuardExcuse);
    }

    List<String> timeZones() {
        return timeZones;
    }

    /** Empty for a test's first run. */
    Optional<Variation> variation() {
        return Optional.ofNullable(variation);
    }

    TestOptions varied(@Nullable Variation rerun) {
        return changed(copy -> copy.variation = rerun);
    }

    private TestOptions changed(Consumer<TestOptions> change) {
        TestOptions copy = renamed(name);
        change.accept(copy);
        return copy;
    }
}
