/** Chooses where each engine runs and opens sessions there. */
@NullMarked
package dev.rowsmith.engine.internal.host;

import org.jspecify.annotations.NullMarked;
