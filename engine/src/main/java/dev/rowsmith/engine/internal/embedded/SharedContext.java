package dev.rowsmith.engine.internal.embedded;

import dev.rowsmith.engine.internal.guard.PlanGuard;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CallSite;
import org.jspecify.annotations.Nullable;

/** The context that all test classes share. One class's {@code stop()} does not take it away from the others. */
final class SharedContext extends SparkContext {
    private static final CallSite NO_CALL_SITE = new CallSite("rowsmith", "");

    private final boolean tuned;
    private final boolean showsCallSites;
    // Null while Spark's constructor runs, which calls the overridden methods.
    private final @Nullable BooleanSupplier inUse;

    SharedContext(SparkConf conf, boolean tuned, BooleanSupplier inUse) {
        super(conf);
        this.inUse = inUse;
        this.tuned = tuned;
        showsCallSites = !tuned || conf.getBoolean("spark.ui.enabled", true);
    }

    @Override
    public void stop() {
        if (inUse == null || !inUse.getAsBoolean()) {
            super.stop();
        }
    }

    /** Spark asks this at the start of every RDD, job and query, on the thread that starts it. */
    @Override
    public CallSite getCallSite() {
        if (inUse != null) {
            PlanGuard.sawWork(this);
        }
        // The answer takes a stack trace each time, and is mostly for the UI.
        return inUse == null || showsCallSites ? super.getCallSite() : NO_CALL_SITE;
    }

    /**
     * Spark parses the class file of each closure for what a Scala shell or a {@code return} may have left in it, which
     * takes a fifth of a small query's time. Its own closures have neither, and only need to be serialisable.
     */
    @Override
    public <F> F clean(F closure, boolean checkSerializable) {
        boolean skip = tuned
                && closure != null
                && closure.getClass().isSynthetic()
                && closure.getClass().getName().startsWith("org.apache.spark.");
        return skip && (!checkSerializable || isSerializable(closure))
                ? closure
                : super.clean(closure, checkSerializable);
    }

    private static boolean isSerializable(Object closure) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(closure);
            return true;
        } catch (IOException | RuntimeException e) {
            // Spark's own check runs next, and has the message that users know.
            return false;
        }
    }
}
