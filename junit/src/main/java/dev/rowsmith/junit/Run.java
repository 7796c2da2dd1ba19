package dev.rowsmith.junit;

import dev.rowsmith.engine.internal.guard.WireReport;
import dev.rowsmith.engine.internal.host.Host;
import dev.rowsmith.engine.internal.host.Hosts;
import dev.rowsmith.engine.internal.schema.RunSchemas;
import dev.rowsmith.engine.internal.settings.Settings;
import dev.rowsmith.engine.internal.settings.SparkSettings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.platform.commons.support.AnnotationSupport;

/** What all tests of one JUnit run share. JUnit closes it when the run ends. */
final class Run implements AutoCloseable {
    private final Settings settings;
    private final SparkSettings sparkSettings;
    private final boolean parallel;
    private final Hosts hosts;
    private final RunSchemas schemas;
    private final WireReport wireReport = new WireReport();

    private Run(ExtensionContext root) {
        settings = Settings.of(root::getConfigurationParameter);
        parallel = root.getConfigurationParameter("junit.jupiter.execution.parallel.enabled", Boolean::parseBoolean)
                .orElse(false);
        sparkSettings = SparkSettings.ofRun(settings);
        hosts = new Hosts(settings);
        schemas = new RunSchemas(settings);
    }

    // JUnit 5 and 6 have no common method, that is not deprecated, to compute a stored value.
    static synchronized Run of(ExtensionContext context) {
        ExtensionContext root = context.getRoot();
        ExtensionContext.Store store = root.getStore(Namespace.create(Run.class));
        Run run = store.get(Run.class, Run.class);
        if (run == null) {
            run = new Run(root);
            store.put(Run.class, run);
        }
        return run;
    }

    Host host(Engine engine, ExtensionContext context) {
        SparkSettings wanted = sparkSettings(context);
        return engine == Engine.CLASSIC ? hosts.classic(wanted) : hosts.connect(wanted);
    }

    RunSchemas schemas() {
        return schemas;
    }

    WireReport wireReport() {
        return wireReport;
    }

    boolean isParallel() {
        return parallel;
    }

    @Override
    public void close() throws IOException {
        try (hosts;
                schemas) {
            wireReport.write(settings.reportsDirectory());
        }
    }

    private SparkSettings sparkSettings(ExtensionContext context) {
        SparkSettings outer = context.getParent().map(this::sparkSettings).orElse(sparkSettings);
        return AnnotationSupport.findAnnotation(context.getElement(), SparkTest.class)
                .map(annotation -> outer.with(
                        List.of(annotation.conf()),
                        context.getRequiredTestClass().getName()))
                .orElse(outer);
    }
}
