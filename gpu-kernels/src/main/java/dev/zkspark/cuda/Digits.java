package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;

/** Centred scalars on the card, word by word: the kernels' DigitSource. */
record Digits(Address words, int stride) {
  static final Digits NONE = new Digits(Address.NULL, 0);

  static Digits allocate(Arena arena, int rows) {
    return new Digits(arena.take((long) rows * ScalarLayout.BYTES), rows);
  }

  Digits from(int row) {
    return new Digits(words.plusInts(row), stride);
  }
}
