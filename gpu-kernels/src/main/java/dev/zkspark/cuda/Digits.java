package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;

/** Centred scalars on the card, word by word: the kernels' DigitSource. */
record Digits(Address words, int stride) {

  static Digits allocate(Arena arena, int rows) {
    return new Digits(arena.take((long) rows * ScalarLayout.BYTES), rows);
  }

  /** Queues the filling of the first rows from plain integers. */
  void centre(Workspace workspace, int rows, Address scalars) {
    workspace
        .compute()
        .launch(workspace.scalarKernel("centreScalars"), rows, rows, scalars, words, stride);
  }

  Digits from(int row) {
    return new Digits(words.plusInts(row), stride);
  }
}
