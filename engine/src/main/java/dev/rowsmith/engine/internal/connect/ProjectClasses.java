package dev.rowsmith.engine.internal.connect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowsmith.engine.internal.settings.SetUpException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a server in another process needs to run the project's functions. A session gets them with its
 * first request that may name one, so the many tests without a UDF upload nothing.
 */
public final class ProjectClasses {
    // A lambda is restored through its test class, so the types in that class's signatures have to load as well.
    private static final List<String> TEST_LIBRARIES =
            List.of("rowsmith-", "junit-jupiter-api-", "junit-jupiter-params-", "opentest4j-", "assertj-core-");
    private static final String SERIALIZED_OBJECT = bytes(0xAC, 0xED, 0x00, 0x05);
    // A plan so large that the client compresses it cannot be searched.
    private static final String COMPRESSED_PLAN = bytes(0x28, 0xB5, 0x2F, 0xFD);

    // Each plan says where in the test it was built. This is a frame's class, between the tags of fields 4 and 5.
    private static final Pattern STACK_FRAME = Pattern.compile("\\x22[\\x00-\\xFF]\\x01?[\\w.$]++\\x2A");

    private final List<Path> entries = new ArrayList<>();
    private final List<String> signs;
    private @Nullable List<String> jars;

    /**
     * @param extraJars the user's choice of libraries, each by its path or by the start of its file name
     * @param serverHasLibraries whether the server already runs on this classpath's libraries
     */
    public ProjectClasses(Classpath classpath, List<String> extraJars, boolean serverHasLibraries) {
        entries.addAll(classpath.project());
        extraJars.forEach(name -> entries.addAll(find(classpath, name)));
        Stream<String> packages = entries.stream()
                .flatMap(entry -> Classpath.classFiles(entry).stream())
                .filter(name -> !name.startsWith("META-INF/"))
                .map(ProjectClasses::packageOrClass)
                .distinct();
        signs = Stream.concat(Stream.of(SERIALIZED_OBJECT, COMPRESSED_PLAN), packages)
                .toList();
        if (!serverHasLibraries) {
            TEST_LIBRARIES.forEach(name -> entries.addAll(startingWith(classpath.libraries(), name)));
        }
    }

    boolean mayBeNeededBy(byte[] request) {
        String text = new String(request, ISO_8859_1);
        String content = STACK_FRAME.matcher(text).replaceAll("");
        return signs.stream().anyMatch(content::contains);
    }

    synchronized List<String> jars() {
        if (jars == null) {
            try {
                Path packed = Files.createTempFile("rowsmith-classes-", ".jar");
                packed.toFile().deleteOnExit();
                Classpath.pack(entries.stream().filter(Files::isDirectory).toList(), "", packed);
                jars = Stream.concat(Stream.of(packed), entries.stream().filter(Files::isRegularFile))
                        .map(jar -> jar.toUri().toString())
                        .distinct()
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot pack the project's classes for the server", e);
            }
        }
        return jars;
    }

    private static List<Path> find(Classpath classpath, String name) {
        List<Path> found = Files.isRegularFile(Path.of(name))
                ? List.of(Path.of(name).toAbsolutePath())
                : startingWith(classpath.libraries(), name);
        if (found.isEmpty() && startingWith(classpath.project(), name).isEmpty()) {
            throw new SetUpException("rowsmith.remote.jars names " + name
                    + ", which is neither a file nor the start of the name of a jar on the test classpath.");
        }
        return found;
    }

    private static List<Path> startingWith(List<Path> jars, String name) {
        return jars.stream()
                .filter(jar -> String.valueOf(jar.getFileName()).startsWith(name))
                .toList();
    }

    // The first two parts of a name, such as "com.acme", stand for all that is under them and keep the list short.
    private static String packageOrClass(String classFile) {
        String[] parts = classFile.replace(".class", "").split("/", 3);
        String start = parts.length == 1 ? parts[0] : parts[0] + "." + parts[1];
        return new String(start.getBytes(UTF_8), ISO_8859_1);
    }

    private static String bytes(int... values) {
        return new String(values, 0, values.length);
    }
}
