/** What a host of Spark sessions implements so that {@code TestStream} can reach its driver. Tests do not need it. */
@NullMarked
package dev.rowsmith.assertions.streaming.spi;

import org.jspecify.annotations.NullMarked;
