package dev.zkspark.cuda;

/**
 * Decoded rows of one or many MSMs, on the card.
 *
 * @param keys each row's MSM, or null if there is one
 * @param positions each row's place in {@code points}, or null if that is its own number
 */
record Terms(int rows, Address points, Digits digits, Address keys, Address positions) {
  /** One MSM, in which row i has point i. */
  static Terms paired(int rows, Address points, Digits digits) {
    return new Terms(rows, points, digits, Address.NULL, Address.NULL);
  }
}
