package dev.zkspark.job.ceremony;

import dev.zkspark.curve.Curve;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.Hash;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.Records;
import dev.zkspark.table.RowRange;
import java.util.HexFormat;
import java.util.function.DoubleConsumer;

/** The challenges of a .ptau file: hashes of the response before them and of all its points. */
final class Challenges {
  /**
   * The first challenge of a BN254 ceremony of power 28, such as Hermez's: the hash of 103 GB. The
   * proofs in Hermez's first record hold under no other.
   */
  private static final String FIRST_OF_BN254_AT_28 =
      "93da91920d5a54a8a0fde55cd9dc3a10c4f3eef768b62c0948741370864254b4"
          + "c1920f3f29d4ebc0ef3acecf2e2db63a755713d77e1ed77347a56fbc317c7a93";

  private static final int GENERATORS_AT_ONCE = 1 << 9;

  /** Small enough for the hash to start soon. */
  private static final int CHUNK_ROWS = 1 << 14;

  private Challenges() {}

  /** The bytes of the points of a ceremony. */
  static long bytes(Curve curve, int power) {
    return NewCeremony.lists(curve, power).stream().mapToLong(NewCeremony.Run::bytes).sum();
  }

  /** The bytes that {@link #first} has to hash. */
  static long bytesForFirst(Curve curve, int power) {
    return isFirstKnown(curve, power) ? 0 : bytes(curve, power);
  }

  private static boolean isFirstKnown(Curve curve, int power) {
    return curve == Curve.BN254 && power == 28;
  }

  /** The challenge of a ceremony to which nobody has contributed. */
  static byte[] first(Curve curve, int power, OverallProgress.Phase phase) {
    if (isFirstKnown(curve, power)) {
      return HexFormat.of().parseHex(FIRST_OF_BN254_AT_28);
    }
    DoubleConsumer done = phase.counter((double) bytes(curve, power));
    Hash hash = new Hash().add(new Hash().finish());
    for (NewCeremony.Run run : NewCeremony.lists(curve, power)) {
      run.forEachChunk(
          HashedForm.UNCOMPRESSED::of,
          GENERATORS_AT_ONCE,
          chunk -> {
            hash.add(chunk);
            done.accept(chunk.remaining());
          });
    }
    return hash.finish();
  }

  /** The challenge that follows a response, from the lists as they lie in their file. */
  static byte[] next(byte[] response, CeremonyLists powers, OverallProgress.Phase phase) {
    DoubleConsumer done = phase.counter((double) bytes(powers.curve(), powers.power()));
    Hash hash = new Hash().add(response);
    try (Pipeline<byte[]> chunks =
        new Pipeline<>(Pipeline.FEEDING_THREADS, hash::add, chunk -> done.accept(chunk.length))) {
      for (Records list : powers.all()) {
        chunks.add(list.count(), CHUNK_ROWS, rows -> hashedForm(list, rows));
      }
      chunks.drain();
    }
    return hash.finish();
  }

  private static byte[] hashedForm(Records list, RowRange rows) {
    int size = (int) rows.size() * list.encoding().bytes();
    byte[] points = list.file().read(list.offsetOf(rows.start()), size).array();
    HashedForm.fromMontgomery(((Encoding.Points) list.encoding()).group(), points);
    return points;
  }
}
