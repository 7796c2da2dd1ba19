/** Reads the settings of a test run. */
@NullMarked
package dev.rowsmith.engine.internal.settings;

import org.jspecify.annotations.NullMarked;
