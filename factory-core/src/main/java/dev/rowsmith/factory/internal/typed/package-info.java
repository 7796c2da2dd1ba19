/** Reads Spark's encoders, for the schemas, defaults and values of typed rows. */
@NullMarked
package dev.rowsmith.factory.internal.typed;

import org.jspecify.annotations.NullMarked;
