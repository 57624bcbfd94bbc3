/** Prepares a ceremony for its second phase, in blocks that outlast the driver. */
@NullMarked
package dev.zkspark.prepare;

import org.jspecify.annotations.NullMarked;
