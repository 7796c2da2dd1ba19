/** Creates and drops the schemas that hold a run's tables. */
@NullMarked
package dev.rowsmith.engine.internal.schema;

import org.jspecify.annotations.NullMarked;
