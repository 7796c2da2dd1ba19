package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.junit.Engine;
import dev.rowsmith.junit.SparkTest;
import org.junit.jupiter.api.Test;

/** Must fail the build. Its name keeps it out of an ordinary run. */
@SparkTest
class FailsOnOneEngine {
    @Test
    void passesOnConnectOnly(Engine engine) {
        assertThat(engine).as("planted failure").isEqualTo(Engine.CONNECT);
    }
}
