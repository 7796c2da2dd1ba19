package dev.rowsmith.engine.internal.connect;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The test JVM's classpath, split into what the project builds and what it depends on. */
public record Classpath(List<Path> project, List<Path> libraries) {

    public static Classpath ofTests() {
        List<Path> entries = new ArrayList<>();
        for (ClassLoader loader = Thread.currentThread().getContextClassLoader();
                loader != null;
                loader = loader.getParent()) {
            if (loader instanceof URLClassLoader listed) {
                Arrays.stream(listed.getURLs())
                        .filter(url -> url.getProtocol().equals("file"))
                        .forEach(url -> entries.add(path(url)));
            }
        }
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .forEach(entry -> entries.add(Path.of(entry).toAbsolutePath().normalize()));
        List<Path> all = entries.stream().distinct().filter(Files::exists).toList();
        return new Classpath(
                all.stream().filter(Classpath::isBuiltHere).toList(),
                all.stream().filter(entry -> !isBuiltHere(entry)).toList());
    }

    /** The jar or folder that a class was loaded from. */
    public static Path sourceOf(Class<?> type) {
        return path(type.getProtectionDomain().getCodeSource().getLocation());
    }

    /** The class files in a jar or folder, named as in a jar. */
    public static List<String> classFiles(Path entry) {
        try {
            if (Files.isDirectory(entry)) {
                try (Stream<Path> files = Files.walk(entry)) {
                    return classFiles(
                            files.map(file -> entry.relativize(file).toString().replace(File.separatorChar, '/')));
                }
            }
            try (ZipFile jar = new ZipFile(entry.toFile())) {
                return classFiles(jar.stream().map(ZipEntry::getName));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot list the classes in " + entry, e);
        }
    }

    /** Packs the class files whose name starts with the prefix. Resources stay behind: they may be large or secret. */
    public static void pack(List<Path> folders, String prefix, Path jar) throws IOException {
        Set<String> packed = new HashSet<>();
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Path folder : folders) {
                for (String name : classFiles(folder)) {
                    if (name.startsWith(prefix) && packed.add(name)) {
                        out.putNextEntry(new JarEntry(name));
                        Files.copy(folder.resolve(name), out);
                    }
                }
            }
        }
    }

    private static List<String> classFiles(Stream<String> names) {
        return names.filter(name -> name.endsWith(".class")).sorted().toList();
    }

    // In a build of several modules, Maven and Gradle put a sibling on the classpath as a jar in its output folder.
    private static boolean isBuiltHere(Path entry) {
        Path folder = entry.getParent();
        return Files.isDirectory(entry)
                || (folder != null && (folder.endsWith("target") || folder.endsWith("build/libs")));
    }

    private static Path path(URL url) {
        try {
            return Path.of(url.toURI());
        } catch (URISyntaxException e) {
            // Some launchers leave blanks in these URLs unescaped.
            return Path.of(url.getPath());
        }
    }
}
