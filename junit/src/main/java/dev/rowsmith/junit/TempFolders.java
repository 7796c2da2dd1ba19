package dev.rowsmith.junit;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Gives code that runs again an empty folder in place of its {@code @TempDir}, since Spark refuses to write to a path
 * that exists. The new folder lies inside JUnit's, which JUnit deletes.
 */
final class TempFolders {
    private TempFolders() {}

    /** Takes a {@code Path} or a {@code File}, and returns the same type. */
    static Object inside(Object folder) throws IOException {
        Path old = folder instanceof File file ? file.toPath() : (Path) folder;
        Path fresh = Files.createTempDirectory(Files.createDirectories(old), "r");
        return folder instanceof File ? fresh.toFile() : fresh;
    }

    /** Renews the fields of the instance, or the static fields if there is none. */
    static void renewFields(Class<?> type, @Nullable Object instance) throws IOException, IllegalAccessException {
        for (Field field : AnnotationSupport.findAnnotatedFields(type, TempDir.class)) {
            if (Modifier.isStatic(field.getModifiers()) == (instance == null)) {
                field.setAccessible(true);
                field.set(instance, inside(field.get(instance)));
            }
        }
    }
}
