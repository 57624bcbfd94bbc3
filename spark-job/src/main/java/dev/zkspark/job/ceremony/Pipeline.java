package dev.zkspark.job.ceremony;

import dev.zkspark.spark.Threads;
import dev.zkspark.storage.output.Concatenation;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowRange;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A stream of chunks in bounded memory. Several threads make them ahead of time, one more hashes
 * them in order, and the caller then gets them in that order.
 */
final class Pipeline<T> implements AutoCloseable {
  /** With {@link #CHUNK_BYTES}, this keeps a hash busy for a tenth of a second or more. */
  private static final int CHUNKS_AHEAD = 16;

  /** A good size for a chunk: quick to read, and enough work for a GPU. */
  static final int CHUNK_BYTES = 1 << 22;

  /** More threads than this would not feed a hash or a file any faster. */
  static final int FEEDING_THREADS = 8;

  private final Threads makers;
  private final Threads hasher = new Threads(1);
  private final Deque<Future<T>> ahead = new ArrayDeque<>();
  private final int mostAhead;
  private final Consumer<T> hash;
  private final Consumer<T> finish;

  Pipeline(int threads, Consumer<T> hash, Consumer<T> finish) {
    this.makers = new Threads(threads);
    this.mostAhead = Math.max(CHUNKS_AHEAD, 2 * threads);
    this.hash = hash;
    this.finish = finish;
  }

  /** Cuts rows into ranges of {@code step}, and adds a chunk for each. */
  void add(long rows, long step, Function<RowRange, T> maker) {
    for (long start = 0; start < rows; start += step) {
      if (ahead.size() == mostAhead) {
        finish.accept(Threads.await(ahead.remove()));
      }
      RowRange range = new RowRange(start, Math.min(rows, start + step));
      Future<T> made = makers.start(() -> maker.apply(range));
      ahead.add(hasher.start(() -> hashed(Threads.await(made))));
    }
  }

  /** Returns when every chunk is finished. */
  void drain() {
    while (!ahead.isEmpty()) {
      finish.accept(Threads.await(ahead.remove()));
    }
  }

  /** Some of a segment's bytes. */
  static byte[] read(Segment segment, RowRange range) {
    byte[] bytes = new byte[(int) range.size()];
    try (InputStream in = new Concatenation(List.of(segment.slice(range.start(), range.size())))) {
      in.readNBytes(bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes;
  }

  private T hashed(T chunk) {
    hash.accept(chunk);
    return chunk;
  }

  @Override
  public void close() {
    hasher.close();
    makers.close();
  }
}
