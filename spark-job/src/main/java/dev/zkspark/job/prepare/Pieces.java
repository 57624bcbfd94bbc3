package dev.zkspark.job.prepare;

import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Records;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.Segment;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.Path;

/** The folder into which tasks write pieces: files that each hold all or part of a block. */
record Pieces(Storage storage, Path folder) implements Serializable {
  /** Consecutive points of a block, in a file that no other attempt writes. */
  record Piece(String name, long bytes, String digest) implements Serializable {}

  Writer create(String block) {
    return new Writer(block + "." + UUID.randomUUID());
  }

  private InputFile file(Piece piece) {
    return new InputFile(storage, new Path(folder, piece.name()), piece.bytes(), null);
  }

  Records records(Piece piece, Encoding encoding) {
    return new Records(file(piece), "", 0, piece.bytes() / encoding.bytes(), encoding);
  }

  Segment segment(Piece piece) {
    return file(piece).segment(0, piece.bytes());
  }

  /** Writes one piece. */
  final class Writer implements AutoCloseable {
    private final String name;
    private final ByteWriter out;
    private final MessageDigest digest = DigestUtils.getSha256Digest();

    private Writer(String name) {
      this.name = name;
      out = new ByteWriter(storage, Storage.name(new Path(folder, name)));
    }

    void write(ByteBuffer points) {
      digest.update(points.duplicate());
      out.write(points);
    }

    Piece finish() {
      return new Piece(name, out.finish().length(), Digests.finish(digest));
    }

    @Override
    public void close() {
      out.close();
    }
  }
}
