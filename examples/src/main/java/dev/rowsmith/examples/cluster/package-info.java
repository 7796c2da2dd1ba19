/** Bugs that pass a test on a few local rows and fail on a cluster, each beside its fix. */
@NullMarked
package dev.rowsmith.examples.cluster;

import org.jspecify.annotations.NullMarked;
