package dev.rowsmith.domain;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedSpecsTest {
    @TempDir
    Path classes;

    @Test
    void anotherTablesSpecDoesNotCompile() {
        assertThat(errors("OrderLines.rows(OrderLines.currency(\"USD\").and(OrderLines.quantity(1)))"))
                .isEmpty();
        assertThat(errors("OrderLines.rows(FxRates.currency(\"USD\"))"))
                .containsExactly("compiler.err.cant.apply.symbols");
        assertThat(errors("OrderLines.quantity(1).and(FxRates.currency(\"USD\"))"))
                .containsExactly("compiler.err.cant.apply.symbols");
    }

    private List<String> errors(String statement) {
        JavaFileObject source = new SimpleJavaFileObject(URI.create("string:///Use.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return "import dev.rowsmith.domain.*; class Use { void use() { " + statement + "; } }";
            }
        };
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        List<String> options =
                List.of("-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path"));
        ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, found, options, null, List.of(source))
                .call();
        return found.getDiagnostics().stream()
                .filter(one -> one.getKind() == Diagnostic.Kind.ERROR)
                .map(Diagnostic::getCode)
                .toList();
    }
}
