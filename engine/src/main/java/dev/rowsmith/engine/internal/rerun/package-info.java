/** Lets a test's plans be read and rewritten, so that the test can run again with other plans. */
@NullMarked
package dev.rowsmith.engine.internal.rerun;

import org.jspecify.annotations.NullMarked;
