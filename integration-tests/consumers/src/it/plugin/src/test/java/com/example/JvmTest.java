package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class JvmTest {
    @Test
    void hasTheOptionsOfBothThePluginAndTheUser() {
        assertThat(System.getProperty("com.example.option")).isEqualTo("kept");
        assertThat(ManagementFactory.getRuntimeMXBean().getInputArguments()).contains("-XX:TieredStopAtLevel=1");
        assertThat(Object.class.getModule().isOpen("java.net", Row.class.getModule()))
                .isTrue();
    }

    @Test
    void findsTheProjectsResourcesBeforeThoseOfLibraries() {
        assertThat(JvmTest.class.getResource("/org/apache/spark/ui/static/webui.css"))
                .hasProtocol("file");
    }
}
