/** A job with the table names, paths and dates of production in its code. */
@NullMarked
package dev.rowsmith.examples.daily;

import org.jspecify.annotations.NullMarked;
