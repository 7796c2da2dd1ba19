package dev.rowsmith.generator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;

/** Compiles printed source, with warnings as errors, and runs it. */
final class Javac {
    private Javac() {}

    /** The frame that a Java expression gives. It can use the classes whose source is under the folder. */
    static Dataset<?> evaluate(Path folder, String expression) throws Exception {
        Path caller = Files.writeString(folder.resolve("Caller.java"), """
                import dev.rowsmith.factory.*;
                public final class Caller implements java.util.concurrent.Callable<Object> {
                    public Object call() { return %s; }
                }""".formatted(expression));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        List<String> arguments = List.of(
                "-proc:none",
                "-Werror",
                "-Xlint:all,-path,-classfile",
                "-Xdoclint:all,-missing",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                "-sourcepath",
                folder.toString(),
                caller.toString());
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, Javac.class.getClassLoader())) {
            return (Dataset<?>)
                    ((Callable<?>) loader.loadClass("Caller").getConstructor().newInstance()).call();
        }
    }
}
