package dev.rowsmith.engine.internal.settings;

/** A test cannot run as it is set up. The message says what to change. */
public final class SetUpException extends RuntimeException {
    public SetUpException(String message) {
        super(message);
    }

    public SetUpException(String message, Throwable cause) {
        super(message, cause);
    }
}
