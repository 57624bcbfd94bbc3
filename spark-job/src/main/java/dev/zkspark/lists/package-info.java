/**
 * Checks of long lists of points in a file, by weighted sums that are spread over the cluster. The
 * weights are powers of one random scalar, so each check costs one MSM and no FFT.
 */
package dev.zkspark.lists;
