package dev.zkspark.formats.sidecars;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Parses one file, an entry at a time. */
interface SidecarSource {
  /**
   * The next entry, or null once the whole file has been read.
   *
   * @throws UnreadableException if the file is malformed
   */
  @Nullable Sidecar next() throws IOException;
}
