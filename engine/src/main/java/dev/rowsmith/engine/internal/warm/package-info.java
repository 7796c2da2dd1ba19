/** Keeps a local Connect server alive between test runs. */
@NullMarked
package dev.rowsmith.engine.internal.warm;

import org.jspecify.annotations.NullMarked;
