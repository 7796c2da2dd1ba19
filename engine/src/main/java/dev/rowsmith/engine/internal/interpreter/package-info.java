/** Computes an optimised plan over a few rows on the calling thread, without a Spark job. */
@NullMarked
package dev.rowsmith.engine.internal.interpreter;

import org.jspecify.annotations.NullMarked;
