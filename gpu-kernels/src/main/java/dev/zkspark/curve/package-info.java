/** The curves, each a sheet of parameters, and one group law for all their groups. */
@NullMarked
package dev.zkspark.curve;

import org.jspecify.annotations.NullMarked;
