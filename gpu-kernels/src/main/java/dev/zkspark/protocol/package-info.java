/** KZG commitments and FK20 proofs, written once over any back end's vectors. */
package dev.zkspark.protocol;
