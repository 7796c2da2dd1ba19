package dev.rowsmith.engine;

/** The code of a test, with its set-up. Rowsmith may call it several times, each time with a new scope. */
@FunctionalInterface
public interface TestBody {
    /** Runs the test, and throws if it fails. */
    void run(TestScope test) throws Throwable;
}
