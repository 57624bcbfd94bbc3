/** Points of G1 and G2: one implementation of the group law, over either coordinate field. */
@NullMarked
package dev.zkspark.curve;

import org.jspecify.annotations.NullMarked;
