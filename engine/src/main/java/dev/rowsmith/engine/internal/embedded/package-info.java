/** Runs Spark Classic and a Connect server in this JVM. */
@NullMarked
package dev.rowsmith.engine.internal.embedded;

import org.jspecify.annotations.NullMarked;
