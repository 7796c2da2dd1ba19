/** Runs a test on Spark Classic and Spark Connect, under any test framework. Start at {@link dev.rowsmith.engine.SparkRun}. */
@NullMarked
package dev.rowsmith.engine;

import org.jspecify.annotations.NullMarked;
