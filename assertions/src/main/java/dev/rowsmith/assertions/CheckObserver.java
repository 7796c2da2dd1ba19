package dev.rowsmith.assertions;

import java.util.Optional;
import java.util.function.Supplier;

/** Tells whatever runs a test what its checks do. Rowsmith's engine installs one for its reruns; a test needs none. */
public abstract class CheckObserver {
    private static volatile Supplier<Optional<CheckObserver>> lookup = Optional::empty;

    /** For the engine's subclass. */
    protected CheckObserver() {}

    /** Sets how a check finds the observer of the test that is running on its thread. There is none by default. */
    public static void install(Supplier<Optional<CheckObserver>> observerOfCurrentTest) {
        lookup = observerOfCurrentTest;
    }

    static Optional<CheckObserver> current() {
        return lookup.get();
    }

    /** Called by each check whose verdict may depend on the order of a frame's rows. */
    public abstract void sawRowOrder();

    /** Whether a check that ignores the order of rows may have got them in another order than Spark's own. */
    public abstract boolean mayHaveReordered();

    /** False while a test runs with rewritten plans, whose rows must never reach a snapshot file. */
    public abstract boolean mayWriteSnapshots();
}
