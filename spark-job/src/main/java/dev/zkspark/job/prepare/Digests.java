package dev.zkspark.job.prepare;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.formats.InputFile;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Concatenation;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowRange;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.util.LongAccumulator;

/** SHA-256 digests of stored bytes, in hex, taken by the executors. */
final class Digests {
  /** Must not change: it affects the digest by which saved blocks identify their input. */
  private static final long TASK_BYTES = 32 << 20;

  private static final int BUFFER_BYTES = 1 << 18;

  private Digests() {}

  /** Hashes the digests of the file's parts. The result depends only on the file's content. */
  static String ofFile(Cluster cluster, InputFile file) {
    return ofParts(cluster, "", List.of(file.segment(0, file.length())));
  }

  /** As {@link #ofFile}, for a label and then some ranges of bytes. */
  static String ofParts(Cluster cluster, String label, List<Segment> ranges) {
    List<Segment> parts = new ArrayList<>();
    for (Segment range : ranges) {
      new RowRange(0, range.length())
          .split(Math.toIntExact(range.length() / TASK_BYTES + 1))
          .forEach(part -> parts.add(range.slice(part.start(), part.size())));
    }
    MessageDigest whole = DigestUtils.getSha256Digest();
    whole.update(label.getBytes(StandardCharsets.UTF_8));
    ofEach(cluster, parts).forEach(part -> whole.update(HexFormat.of().parseHex(part)));
    return finish(whole);
  }

  static List<String> ofEach(Cluster cluster, List<Segment> segments) {
    try (Progress progress = cluster.progress("prepare, digests", Segment.total(segments))) {
      LongAccumulator bytesDone = progress.rows();
      return Tasks.collect(
          "digest files",
          Tasks.distribute(cluster.spark(), segments),
          segment -> of(segment.next(), bytesDone));
    }
  }

  static String finish(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }

  private static String of(Segment segment, LongAccumulator bytesDone) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    try (OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
        Concatenation bytes = new Concatenation(List.of(segment))) {
      bytes.copyTo(Channels.newChannel(sink), ByteBuffer.allocate(BUFFER_BYTES), bytesDone);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return finish(digest);
  }
}
