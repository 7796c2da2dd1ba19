package dev.rowsmith.engine.internal.files;

import dev.rowsmith.engine.internal.driver.Driver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The test JVM's handle on one test's {@link Store}, and on the drivers that use it. */
public final class RedirectedPaths {
    /** A Classic thread with this local property passes its test's id on to the tasks of its RDDs. */
    public static final String PROPERTY = OpenStores.KEY;

    private final Store store;

    /** {@code idOfRunningTest} tells the id of the test that the calling thread works for. */
    public RedirectedPaths(String id, Supplier<Optional<String>> idOfRunningTest) {
        store = Store.create(id);
        OpenStores.fallBackOn(idOfRunningTest);
        OpenStores.open(store);
    }

    public String id() {
        return store.id();
    }

    public void attachTo(Driver driver) {
        Store own = store;
        driver.call(session -> {
            OpenStores.attach(own, session);
            return true;
        });
    }

    /** The local file for a path as a job writes it. */
    public Path locate(String path) {
        if (path.isEmpty()) {
            throw new IllegalArgumentException("The path is empty.");
        }
        return store.locate(new org.apache.hadoop.fs.Path(path).toUri());
    }

    public boolean isBucket(Path file) {
        return store.isBucket(file);
    }

    /** In one step, so that a stream that watches the folder never reads half a file. */
    public void write(Path file, byte[] bytes) throws IOException {
        Path draft = Files.write(Files.createTempFile(Path.of(store.folder()), ".draft", null), bytes);
        Files.createDirectories(file.getParent());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    public void noteSeeded(String path) throws IOException {
        store.noteSeeded(path);
    }

    /** The paths that were seeded, if the failure is about one that was not. */
    public Optional<String> hint(Throwable failure) {
        try {
            return MissingPaths.hint(failure, store);
        } catch (IOException e) {
            failure.addSuppressed(e);
            return Optional.empty();
        }
    }

    /** Another value once a file or folder was made, changed or deleted. */
    public List<String> fingerprint() {
        try (Stream<Path> all = Files.walk(Path.of(store.folder()))) {
            return all.map(Path::toFile)
                    .map(file -> file + " " + file.length() + " " + file.lastModified())
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            // Something is still changing them.
            return List.of(UUID.randomUUID().toString());
        }
    }

    /** Keeps the paths redirected for this thread. Hive opens a table's location even to forget the table. */
    public void cleanUp(Runnable work) {
        OpenStores.cleanUpIn(store, work);
    }

    /** For a driver in another process. */
    public void detachFrom(Driver driver) {
        String id = store.id();
        driver.call(session -> {
            OpenStores.close(id);
            return true;
        });
    }

    public void close() {
        try {
            OpenStores.close(store.id());
        } finally {
            store.delete();
        }
    }
}
