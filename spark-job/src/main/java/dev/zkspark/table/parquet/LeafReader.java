package dev.zkspark.table.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** Copies one leaf's entries out of its pages, a row at a time. */
final class LeafReader {
  /** For a writer that it does not know, parquet-java refers to no page but the current one. */
  private static final ParsedVersion ANY_WRITER = new ParsedVersion("any", null, null);

  private final Leaf leaf;
  private final ColumnReader entries;
  private long left;
  private boolean taken;

  /** Starts after {@code skippedRows} rows of the chunk. */
  LeafReader(Leaf leaf, LeafPages pages, long skippedRows) {
    this.leaf = leaf;
    long passed = pages.start(leaf.maxRepetition() == 0 ? skippedRows : 0);
    left = pages.getTotalValueCount();
    entries = new ColumnReaderImpl(describe(leaf), pages, new PrimitiveConverter() {}, ANY_WRITER);
    for (long row = passed; row < skippedRows; row++) {
      next();
    }
  }

  /** Where each row has one entry, this loads no page before a row needs it. */
  List<Value.Run> next() {
    if (leaf.maxRepetition() == 0) {
      if (taken) {
        entries.consume();
      }
      taken = true;
      return List.of(take());
    }
    List<Value.Run> runs = new ArrayList<>();
    do {
      runs.add(take());
      entries.consume();
    } while (entries.getCurrentRepetitionLevel() > 0);
    return runs;
  }

  private Value.Run take() {
    UnreadableException.require(left-- > 0, "a column ends before its last row");
    int definition = entries.getCurrentDefinitionLevel();
    return new Value.Run(
        entries.getCurrentRepetitionLevel(),
        definition,
        1,
        definition == leaf.maxDefinition() ? copy().flip() : null);
  }

  private ByteBuffer copy() {
    return switch (leaf.type()) {
      case BOOLEAN -> room(1).put((byte) (entries.getBoolean() ? 1 : 0));
      case INT32 -> room(Integer.BYTES).putInt(entries.getInteger());
      case INT64 -> room(Long.BYTES).putLong(entries.getLong());
      case FLOAT -> room(Float.BYTES).putFloat(entries.getFloat());
      case DOUBLE -> room(Double.BYTES).putDouble(entries.getDouble());
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
        ByteBuffer stored = entries.getBinary().toByteBuffer();
        yield room(stored.remaining()).put(stored);
      }
    };
  }

  private static ByteBuffer room(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ColumnDescriptor describe(Leaf leaf) {
    PrimitiveTypeName type =
        leaf.type() == Type.BYTE_ARRAY
            ? PrimitiveTypeName.BINARY
            : PrimitiveTypeName.valueOf(leaf.type().name());
    return new ColumnDescriptor(
        leaf.path().toArray(String[]::new),
        new PrimitiveType(Repetition.REQUIRED, type, leaf.width(), "leaf"),
        leaf.maxRepetition(),
        leaf.maxDefinition());
  }
}
