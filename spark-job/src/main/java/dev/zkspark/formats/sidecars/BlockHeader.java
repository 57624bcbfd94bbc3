package dev.zkspark.formats.sidecars;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.commons.codec.digest.DigestUtils;

/** The consensus specification's BeaconBlockHeader. */
record BlockHeader(
    long slot, long proposer, ByteBuffer parentRoot, ByteBuffer stateRoot, ByteBuffer bodyRoot) {
  static final int ROOT_BYTES = 32;

  /** The five fields, padded to a power of two. */
  private static final int LEAVES = 8;

  /** The block's root: SSZ's hash_tree_root, a binary tree of SHA-256 over the fields. */
  ByteBuffer root() {
    ByteBuffer nodes = ByteBuffer.allocate(LEAVES * ROOT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    nodes.putLong(0, slot).putLong(ROOT_BYTES, proposer).position(2 * ROOT_BYTES);
    nodes.put(parentRoot.duplicate()).put(stateRoot.duplicate()).put(bodyRoot.duplicate());
    for (int parents = LEAVES / 2; parents > 0; parents /= 2) {
      for (int node = 0; node < parents; node++) {
        int left = 2 * node * ROOT_BYTES;
        byte[] children = Arrays.copyOfRange(nodes.array(), left, left + 2 * ROOT_BYTES);
        nodes.put(node * ROOT_BYTES, DigestUtils.sha256(children));
      }
    }
    return nodes.slice(0, ROOT_BYTES);
  }
}
