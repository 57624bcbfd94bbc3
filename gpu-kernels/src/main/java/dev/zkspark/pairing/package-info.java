/** The pairing of G1 and G2 on either curve, on the host. It is not constant-time. */
@NullMarked
package dev.zkspark.pairing;

import org.jspecify.annotations.NullMarked;
