/**
 * What it takes for two values to match, as a tree built from two schemas and the options. It runs nothing in Spark.
 */
@NullMarked
package dev.rowsmith.assertions.internal.rule;

import org.jspecify.annotations.NullMarked;
