package dev.zkspark.protocol;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HexFormat;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class BlobsTest {
  private static final String R =
      "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
  private static final String LARGEST = R.substring(0, 63) + "0";

  @Test
  void findsTheFirstElementOfROrMore() {
    assertEquals(
        OptionalInt.empty(), Blobs.firstOutOfRange(parse(LARGEST + "00" + "ff".repeat(31))));
    assertEquals(OptionalInt.of(1), Blobs.firstOutOfRange(parse(LARGEST + R + R)));
    assertEquals(OptionalInt.of(0), Blobs.firstOutOfRange(parse("80" + "00".repeat(31))));
  }

  /** The zero blob's commitment is infinity, and its hash is well known on mainnet. */
  @Test
  void versionedHashOfTheZeroBlob() {
    assertArrayEquals(
        parse("010657f37554c781402a22917dee2f75def7ab966d7b770905398eba3c444014"),
        Blobs.versionedHash(parse("c0" + "00".repeat(47))));
  }

  private static byte[] parse(String hex) {
    return HexFormat.of().parseHex(hex);
  }
}
