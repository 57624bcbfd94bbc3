/**
 * Starts, contributes to and verifies ceremonies, in the files of snarkjs. A hash cannot be split,
 * so each has a thread that others keep fed, and the weighted sums run beside it on the cluster.
 */
package dev.zkspark.job.ceremony;
