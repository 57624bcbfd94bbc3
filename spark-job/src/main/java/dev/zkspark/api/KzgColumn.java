package dev.zkspark.api;

/** What can be computed from a blob, or verified. Each is a binary column, named in lower case. */
public enum KzgColumn {
  /** The blob itself, as 131,072 bytes. Unless asked for, it is left out. */
  BLOB,
  /** The commitment of EIP-4844: a compressed point of 48 bytes, as all proofs are. */
  COMMITMENT,
  /** The 32 bytes by which a transaction names the blob. */
  VERSIONED_HASH,
  /** The proof at the point that EIP-4844 derives from the blob and its commitment. */
  BLOB_PROOF,
  /** The proof at the row's {@code z}. It adds {@code y}, the value there, too. */
  PROOF,
  /** The 128 cells of EIP-7594, as an array. */
  CELLS,
  /** The proofs of those cells, as an array. */
  CELL_PROOFS
}
