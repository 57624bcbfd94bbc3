/**
 * The back end in plain Java, for machines with no GPU. Each session computes on its own thread.
 */
@NullMarked
package dev.zkspark.cpu;

import org.jspecify.annotations.NullMarked;
