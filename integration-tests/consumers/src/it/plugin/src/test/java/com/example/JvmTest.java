package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class JvmTest {
    @Test
    void hasTheOptionsOfBothThePluginAndTheUser() {
        assertThat(System.getProperty("com.example.option")).isEqualTo("kept");
        // The POM sets smallData, and one build overrides that on the command line.
        boolean smallData = !"false".equals(System.getProperty("rowsmith.smallData"));
        assertThat(ManagementFactory.getRuntimeMXBean().getInputArguments())
                .contains(smallData ? "-XX:TieredStopAtLevel=1" : "-XX:-C1ProfileCalls");
        assertThat(Object.class.getModule().isOpen("java.net", Row.class.getModule()))
                .isTrue();
    }

    @Test
    void findsTheProjectsResourcesBeforeThoseOfLibraries() {
        assertThat(JvmTest.class.getResource("/org/apache/spark/ui/static/webui.css"))
                .hasProtocol("file");
    }
}
