package dev.rowsmith.engine;

import dev.rowsmith.engine.internal.guard.WireReport;
import dev.rowsmith.engine.internal.host.Host;
import dev.rowsmith.engine.internal.host.Hosts;
import dev.rowsmith.engine.internal.schema.RunSchemas;
import dev.rowsmith.engine.internal.settings.Settings;
import dev.rowsmith.engine.internal.settings.SparkSettings;
import java.io.IOException;

/** What all tests of one run share: its settings, hosts, schemas and reports. */
final class RunResources implements AutoCloseable {
    private final TestFramework framework;
    private final Settings settings;
    private final SparkSettings sparkSettings;
    private final Hosts hosts;
    private final RunSchemas schemas;
    private final WireReport wireReport = new WireReport();

    RunResources(TestFramework framework) {
        this.framework = framework;
        settings = Settings.of(framework::setting);
        sparkSettings = SparkSettings.ofRun(settings);
        hosts = new Hosts(settings);
        schemas = new RunSchemas(settings);
    }

    TestFramework framework() {
        return framework;
    }

    Settings settings() {
        return settings;
    }

    Host host(SparkEngine engine, TestOptions options) {
        SparkSettings wanted = options.over(sparkSettings);
        return engine == SparkEngine.CLASSIC ? hosts.classic(wanted) : hosts.connect(wanted);
    }

    RunSchemas schemas() {
        return schemas;
    }

    WireReport wireReport() {
        return wireReport;
    }

    @Override
    public void close() throws IOException {
        try (hosts;
                schemas) {
            wireReport.write(settings.reportsDirectory());
        }
    }
}
