package dev.rowsmith.assertions.streaming;

/** Code that a {@link TestStream} runs: a job that starts queries, or a write to their source. */
@FunctionalInterface
public interface StreamAction {
    /** May throw anything, as {@code DataStreamWriter.start()} and {@code main} do. */
    void run() throws Exception;
}
