package dev.rowsmith.engine.internal.host;

import java.util.Optional;

/** An engine, at the place where this run has it, with one set of Spark settings. */
public interface Host {
    enum Place {
        EMBEDDED,
        WARM,
        REMOTE
    }

    Place place();

    /** Returns a session with the settings applied and no other state. */
    OpenSession open();

    /** Says what a failure really means, if the server is its cause. */
    default Optional<String> explain(String stackTrace) {
        return Optional.empty();
    }

    /** Blanks out the server's credentials. */
    default String redact(String text) {
        return text;
    }
}
