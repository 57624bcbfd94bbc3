/**
 * Groth16 proofs from snarkjs's keys and circom's witnesses. A key is cut into shards that each fit
 * a back end, and usually that is one shard. A task adds up one shard's MSMs for several witnesses.
 */
package dev.zkspark.job.prove;
