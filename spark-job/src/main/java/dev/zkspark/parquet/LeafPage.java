package dev.zkspark.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.Type;

/** Gathers whole rows of one leaf as a page of version 1, without copying their bytes. */
final class LeafPage {
  private final Leaf leaf;
  private final ByteArrayOutputStream repetitions = new ByteArrayOutputStream();
  private final ByteArrayOutputStream definitions = new ByteArrayOutputStream();
  private final List<ByteBuffer> values = new ArrayList<>();
  private int entries;
  private long bytes;

  LeafPage(Leaf leaf) {
    this.leaf = leaf;
  }

  void add(Value.Run run) {
    addLevels(repetitions, run.repetition(), leaf.maxRepetition(), run.count());
    addLevels(definitions, run.definition(), leaf.maxDefinition(), run.count());
    entries += run.count();
    ByteBuffer all = run.bytes();
    if (all == null) {
      return;
    }
    bytes += all.limit();
    if (leaf.type() != Type.BYTE_ARRAY && leaf.type() != Type.BOOLEAN) {
      values.add(all);
      return;
    }
    for (int i = 0; i < run.count(); i++) {
      int width = all.limit() / run.count();
      if (leaf.type() == Type.BYTE_ARRAY) {
        values.add(length(width));
      }
      values.add(all.slice(i * width, width));
    }
  }

  long valueBytes() {
    return bytes;
  }

  void writeTo(FileOutput out) {
    List<ByteBuffer> buffers = new ArrayList<>();
    for (ByteArrayOutputStream levels : List.of(repetitions, definitions)) {
      if (levels.size() > 0) {
        buffers.add(length(levels.size()));
        buffers.add(ByteBuffer.wrap(levels.toByteArray()));
      }
    }
    buffers.addAll(leaf.type() == Type.BOOLEAN ? List.of(bits()) : values);
    out.writePage(buffers, entries);
  }

  private ByteBuffer bits() {
    byte[] packed = new byte[BytesUtils.paddedByteCountFromBits(values.size())];
    for (int i = 0; i < values.size(); i++) {
      packed[i / Byte.SIZE] |= (byte) (values.get(i).get(0) << (i % Byte.SIZE));
    }
    return ByteBuffer.wrap(packed);
  }

  /** Appends one run of the RLE/bit-packing hybrid. Levels that can only be 0 are left out. */
  private static void addLevels(OutputStream levels, int level, int maxLevel, int count) {
    if (maxLevel > 0 && count > 0) {
      try {
        BytesUtils.writeUnsignedVarInt(count << 1, levels);
        BytesUtils.writeIntLittleEndianPaddedOnBitWidth(
            levels, level, BytesUtils.getWidthFromMaxInt(maxLevel));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static ByteBuffer length(int length) {
    return ByteBuffer.wrap(BytesUtils.intToBytes(length));
  }
}
