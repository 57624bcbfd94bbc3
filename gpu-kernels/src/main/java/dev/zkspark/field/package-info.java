/**
 * The fields of either curve: Fp and Fp2 for coordinates, Fr for scalars. None is constant-time.
 */
@NullMarked
package dev.zkspark.field;

import org.jspecify.annotations.NullMarked;
