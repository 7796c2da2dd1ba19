package dev.rowsmith.thin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A Java process that a test started, with its output. */
record Jvm(Process process, Path log) implements AutoCloseable {
    static final String OPEN_NIO = "--add-opens=java.base/java.nio=ALL-UNNAMED";

    static Jvm start(Path folder, String classpath, Map<String, String> environment, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx1g",
                "-Djava.io.tmpdir=" + folder));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("SPARK_") || name.equals("RUN_ID"));
        builder.environment().putAll(environment);
        builder.environment().put("CLASSPATH", classpath);
        try {
            Path log = Files.createTempFile(folder, "jvm", ".log");
            return new Jvm(
                    builder.redirectErrorStream(true)
                            .redirectOutput(log.toFile())
                            .start(),
                    log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Jvm await(BooleanSupplier condition) throws InterruptedException {
        Instant limit = Instant.now().plusSeconds(120);
        while (!condition.getAsBoolean()) {
            if ((process.waitFor(50, TimeUnit.MILLISECONDS) && !condition.getAsBoolean())
                    || Instant.now().isAfter(limit)) {
                close();
                throw new AssertionError("The process never got there:\n" + output());
            }
        }
        return this;
    }

    Jvm awaitOutput(String text) throws InterruptedException {
        return await(() -> output().contains(text));
    }

    String finish() throws InterruptedException {
        return await(() -> !process.isAlive()).output();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
