/** Writes the Markdown reports that list findings by test. */
@NullMarked
package dev.rowsmith.engine.internal.report;

import org.jspecify.annotations.NullMarked;
