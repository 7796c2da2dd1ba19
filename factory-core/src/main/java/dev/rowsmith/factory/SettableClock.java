package dev.rowsmith.factory;

/**
 * Marks a {@link java.time.Clock} that stands still until a test moves it. {@link AnyFactory#withClock} follows such a
 * clock, where it reads any other only once.
 */
public interface SettableClock {}
