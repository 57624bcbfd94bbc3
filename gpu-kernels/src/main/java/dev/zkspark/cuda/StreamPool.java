package dev.zkspark.cuda;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Streams are kept for later sessions, since making or destroying one stalls the other threads. */
final class StreamPool implements AutoCloseable {
  private final Deque<Stream> idle = new ConcurrentLinkedDeque<>();

  Stream acquire() {
    Stream stream = idle.poll();
    return stream == null ? new Stream() : stream;
  }

  /** Waits first, so that the memory that the stream's work uses can be given away. */
  void release(Stream stream) {
    stream.await();
    idle.push(stream);
  }

  @Override
  public void close() {
    idle.forEach(Stream::close);
    idle.clear();
  }
}
