package dev.rowsmith.engine;

import dev.rowsmith.engine.internal.hook.Hooks;
import dev.rowsmith.engine.internal.rerun.PlanRewrite;
import dev.rowsmith.engine.internal.rerun.Rerun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs one test again in new scopes, and before each run the set-ups that it shares, if they are given. */
final class Reruns implements Rerun, AutoCloseable {
    private final RunResources run;
    private final TestScope first;
    private final @Nullable SharedSetUp within;
    private final List<SharedSetUp> repeated;
    private final TestBody body;
    private boolean ran;

    /** {@code repeated} lists set-ups from the outermost in. */
    Reruns(RunResources run, TestScope first, @Nullable SharedSetUp within, List<SharedSetUp> repeated, TestBody body) {
        this.run = run;
        this.first = first;
        this.within = within;
        this.repeated = repeated;
        this.body = body;
    }

    @Override
    public <R extends PlanRewrite> Attempt<R> with(R rewrite, Class<R> type) {
        List<TestScope> scopes = new ArrayList<>();
        Optional<Throwable> failure = attempt(new Variation(List.of(rewrite), Map.of()), scopes);
        return new Attempt<>(
                failure,
                scopes.stream()
                        .flatMap(scope -> scope.observation().rewrites().read(type).stream())
                        .distinct()
                        .toList());
    }

    @Override
    public Optional<Throwable> unchanged() {
        return withSettings(Map.of());
    }

    /** Runs the test with other Spark settings, and returns its failure. */
    Optional<Throwable> withSettings(Map<String, String> settings) {
        return attempt(new Variation(List.of(), settings), new ArrayList<>());
    }

    /** The next test that shares the set-ups finds them as they were made for the first one. */
    @Override
    public void close() {
        if (ran) {
            repeated.forEach(SharedSetUp::repeatBeforeNextUse);
        }
    }

    private Optional<Throwable> attempt(Variation variation, List<TestScope> scopes) {
        ran = true;
        try {
            SharedSetUp.repeat(repeated, variation);
            repeated.forEach(setUp -> scopes.add(setUp.scope()));
            try (TestScope scope = SharedSetUp.open(run, first.options().varied(variation), first.kind(), within)) {
                scopes.add(scope);
                scope.run(body);
            }
            return Optional.empty();
        } catch (OutOfMemoryError fatal) {
            throw fatal;
        } catch (Throwable failure) {
            // A guard that has stopped working must not pass for a test that cannot be repeated.
            Hooks.requireNoneBroken();
            return Optional.of(failure);
        }
    }
}
