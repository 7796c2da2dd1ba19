/** The one value model: what each Spark type accepts, and how its values are handed over, read back and printed. */
@NullMarked
package dev.rowsmith.values;

import org.jspecify.annotations.NullMarked;
