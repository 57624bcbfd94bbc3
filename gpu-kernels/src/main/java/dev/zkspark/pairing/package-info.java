/**
 * The pairing of G1 and G2, for the few equations that check a setup. It is not built for speed.
 */
@NullMarked
package dev.zkspark.pairing;

import org.jspecify.annotations.NullMarked;
