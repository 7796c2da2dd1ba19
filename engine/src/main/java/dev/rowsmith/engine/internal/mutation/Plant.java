package dev.rowsmith.engine.internal.mutation;

import dev.rowsmith.engine.internal.rerun.PlanRewrite;
import dev.rowsmith.engine.internal.source.Sources;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Plants one mutant in each plan that reaches its place, and refuses writes that would outlive the test. */
final class Plant implements PlanRewrite {
    private static final long serialVersionUID = 1;

    private final @Nullable String mutant;
    private final transient Sources sources;
    private final Set<File> kept;
    private final boolean anyOrder;
    private volatile boolean planted;
    private volatile @Nullable String refusal;

    /**
     * @param mutant null to change nothing
     * @param kept folders that the first run left behind, and that are therefore not the test's own
     */
    Plant(@Nullable String mutant, Sources sources, Set<File> kept, boolean anyOrder) {
        this.mutant = mutant;
        this.sources = sources;
        this.kept = kept;
        this.anyOrder = anyOrder;
    }

    static String writesTo(String place) {
        return "it writes to " + place
                + ", which outlives it. Write to TestFiles, a seeded table or a new temporary folder";
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan, SparkSession session) {
        Deadline.throwIfPassed();
        Writes writes = Writes.of(plan, session);
        writes.outside()
                .or(() -> writes.folders().stream()
                        .filter(kept::contains)
                        .findFirst()
                        .map(File::toString))
                .ifPresent(place -> refusal = writesTo(place));
        if (refusal != null) {
            throw new IllegalStateException("This run with a mutant is stopped, because " + refusal);
        }
        List<PlacedFault> sites = mutant == null || PlacedFault.isPlantedIn(plan)
                ? List.of()
                : Sites.in(plan, sources).stream()
                        .filter(site -> site.id().equals(mutant))
                        .toList();
        LogicalPlan changed = sites.isEmpty() ? plan : PlacedFault.plant(plan, sites);
        if (!changed.fastEquals(plan)) {
            planted = true;
        }
        return changed;
    }

    @Override
    public boolean allowsAnyOrder() {
        return anyOrder;
    }

    boolean wasPlanted() {
        return planted;
    }

    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }
}
