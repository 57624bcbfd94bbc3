package dev.zkspark.api;

/** The kinds of file that {@link Formats} reads. It also writes {@link #RAW} and {@link #HEX}. */
public enum Format {
  /**
   * A KZG setup, as c-kzg's text or as JSON. It gives {@code g1_lagrange}, {@code g1_lagrange_brp}
   * (which pairs with a blob), {@code g1_monomial} and {@code g2_monomial}.
   */
  TRUSTED_SETUP,
  /**
   * A snarkjs ceremony. It gives {@code tau_g1}, {@code tau_g2}, {@code alpha_tau_g1} and {@code
   * beta_tau_g1}.
   */
  PTAU,
  /**
   * A challenge or response of bellman's ceremony, on either curve. It gives the same tables as
   * {@link #PTAU}.
   */
  POWERSOFTAU,
  /**
   * A snarkjs proving key for Groth16. It gives {@code ic}, {@code a}, {@code b_g1}, {@code b_g2},
   * {@code l} and {@code h}.
   */
  ZKEY,
  /**
   * Groth16 parameters of bellman or bellperson, on BLS12-381. They give the same tables as {@link
   * #ZKEY}.
   */
  BELLMAN,
  /** A witness of circom or snarkjs. It gives {@code witness}. */
  WTNS,
  /** Points or scalars of one size, end to end. The output is itself the table. */
  RAW,
  /** Text with one point or scalar on each line. The output is itself the table. */
  HEX,
  /**
   * A tree of binary {@code .bin} files and hex {@code .txt} files, of one blob each, or one such
   * file under any name. The output is itself the table, with the columns {@code name} and {@code
   * blob}.
   */
  BLOBS,

  /**
   * A file or tree of the beacon API's blob sidecars, blobs or data column sidecars, as JSON or
   * SSZ, or of base/blob-archiver's files, gzipped or not. The output is itself the table, with one
   * blob a row. It has {@code name}, and those of {@code slot}, {@code blob_index}, {@code blob},
   * {@code commitment}, {@code blob_proof}, {@code cells} and {@code cell_proofs} that any file
   * has.
   */
  SIDECARS
}
