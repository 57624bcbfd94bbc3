/** KZG commitments and FK20 proofs, written once over any back end's transforms and MSMs. */
package dev.zkspark.polynomial;
