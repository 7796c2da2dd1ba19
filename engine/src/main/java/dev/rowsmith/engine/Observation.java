package dev.rowsmith.engine;

import dev.rowsmith.assertions.CheckObserver;
import dev.rowsmith.engine.internal.cluster.Proof;
import dev.rowsmith.engine.internal.cluster.Survey;
import dev.rowsmith.engine.internal.rerun.AttachedRewrite;
import java.util.List;

/** What one scope's plans and checks showed, from which the reruns are decided. */
final class Observation extends CheckObserver {
    private final AttachedRewrite rewrites;
    private final Workspace workspace;
    private final boolean isRerun;
    private final boolean surveyed;
    private volatile boolean checkedRowOrder;

    Observation(RunResources run, TestOptions options, Workspace workspace) {
        isRerun = options.variation().isPresent();
        this.workspace = workspace;
        surveyed = !isRerun
                && run.hasClusterGuard()
                && options.clusterGuardExcuse().isEmpty();
        rewrites = new AttachedRewrite(
                options.variation().map(Variation::rewrites).orElse(surveyed ? List.of(new Survey()) : List.of()));
        workspace.onEachDriver(rewrites::attachTo);
    }

    @Override
    public void sawRowOrder() {
        checkedRowOrder = true;
    }

    @Override
    public boolean mayWriteSnapshots() {
        return !isRerun;
    }

    /** A verdict may rest on what was not seen, so a scope that used Spark has the guard prove that it can see. */
    void end(boolean usedSpark) {
        rewrites.detach();
        if (surveyed && usedSpark) {
            workspace
                    .driver()
                    .ifPresent(driver -> Proof.require(workspace.host().place(), driver));
        }
    }

    AttachedRewrite rewrites() {
        return rewrites;
    }

    boolean checkedRowOrder() {
        return checkedRowOrder;
    }
}
