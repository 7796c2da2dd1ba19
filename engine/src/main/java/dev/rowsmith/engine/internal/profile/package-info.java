/** Tunes an embedded Spark for small queries and steps aside for large ones. */
@NullMarked
package dev.rowsmith.engine.internal.profile;

import org.jspecify.annotations.NullMarked;
