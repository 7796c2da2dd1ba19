package dev.rowsmith.engine.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static Settings settings(Map<String, String> parameters, Map<String, String> environment) {
        return new Settings(
                key -> Optional.ofNullable(parameters.get(key)), key -> Optional.ofNullable(environment.get(key)));
    }

    @Test
    void aSystemPropertyBeatsAVariableWhichBeatsAFile() {
        Map<String, String> file = Map.of("sample.setting", "file");
        assertThat(settings(file, Map.of("SAMPLE", " ")).get("sample.setting", "SAMPLE"))
                .contains("file");
        assertThat(settings(file, Map.of("SAMPLE", "variable")).get("sample.setting", "SAMPLE"))
                .contains("variable");
        assertThat(settings(Map.of(), Map.of("SAMPLE", "variable")).get("java.home", "SAMPLE"))
                .contains(System.getProperty("java.home"));
    }

    @Test
    void aBadValueIsNamed() {
        Settings settings = settings(Map.of("a.flag", "yes", "a.time", "5s"), Map.of());

        assertThatThrownBy(() -> settings.flag("a.flag")).hasMessage("a.flag is \"yes\". Use one of: true, false.");
        assertThatThrownBy(() -> settings.seconds("a.time", 1))
                .hasMessage("a.time is \"5s\". Use a whole number of seconds, 1 or more.");
        assertThatThrownBy(() -> new SparkSettings(Map.of(), false).with(List.of("a=b=c", "secret"), "MyTest"))
                .hasMessage("Entry 2 of conf on MyTest is not of the form key=value.");
    }
}
